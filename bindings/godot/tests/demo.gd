extends "case.gd"
## Plays the demo. It runs in the demo's own project.


func _begin(fight: int, is_playing: bool) -> Node:
	var main: GDScript = load("res://main.gd")
	main.set("fight_index", fight)
	main.set("is_playing", is_playing)
	seed(1)
	get_tree().change_scene_to_file("res://main.tscn")
	return await _arrive()


func _arrive() -> Node:
	await get_tree().scene_changed
	world = get_tree().current_scene.world
	return get_tree().current_scene


func _send(event: InputEvent) -> void:
	Input.parse_input_event(event)
	Input.flush_buffered_events()


func _key(code: Key, is_down: bool) -> void:
	var event := InputEventKey.new()
	event.physical_keycode = code
	event.pressed = is_down
	_send(event)


func test_the_bot_fights_each_fight_to_a_death_inside_the_walls() -> void:
	for fight in 3:
		await _begin(fight, false)
		var is_over := func() -> bool:
			return world.get_fighters().any(func(it: RiposteFighter) -> bool: return not it.is_alive())
		while not is_over.call() and world.get_frame() < 180 * 60:
			await frames(30)
			for fighter in world.get_fighters():
				var at := body_of(fighter).position
				between(maxf(absf(at.x), absf(at.z)), 0, 7)
				between(at.y, -0.01, 4)
		same(is_over.call(), true)
	get_tree().unload_current_scene()


func test_the_keyboard_and_the_gamepad_drive_the_knight() -> void:
	await _begin(0, false)
	_key(KEY_J, true)
	_key(KEY_J, false)
	var knight: RiposteFighter = (await _arrive()).player.fighter
	_key(KEY_U, true)
	await frames(2)
	same(knight.get_move(), &"cleave")
	await _begin(1, true)
	knight = get_tree().current_scene.player.fighter
	var stick := InputEventJoypadMotion.new()
	stick.axis = JOY_AXIS_LEFT_Y
	stick.axis_value = 1.0
	_send(stick)
	await frames(20)
	between(body_of(knight).position.z, 0.3, 1.2)
	var button := InputEventJoypadButton.new()
	button.button_index = JOY_BUTTON_B
	button.pressed = true
	_send(button)
	await frames(2)
	same(knight.get_move(), &"tumble")
	_key(KEY_N, true)
	same((await _arrive()).player.fighter.character, "pit_fighter")
	get_tree().unload_current_scene()
