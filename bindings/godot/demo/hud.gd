class_name Hud
extends Control
## Draws the health bars, the buttons and the result.

const RED := Color("d23b32")
const GOLD := Color("f0bc4a")
const GREEN := Color("58b368")
const SHADE := Color(0, 0, 0, 0.6)

var _world: RiposteWorld
var _player: Combatant
var _fight: Dictionary
var _is_playing := false
var _uses_gamepad := false
## Each fighter's share of health as it was a moment ago.
var _trailing: Dictionary[RiposteFighter, float] = {}


func _process(delta: float) -> void:
	for fighter in _world.get_fighters():
		var share := fighter.get_health() / fighter.get_max_health()
		_trailing[fighter] = maxf(share, _trailing.get(fighter, share) - 0.2 * delta)
	queue_redraw()


func _input(event: InputEvent) -> void:
	if event is InputEventJoypadButton or event is InputEventKey:
		_uses_gamepad = event is InputEventJoypadButton


func _draw() -> void:
	var camera := get_viewport().get_camera_3d()
	var enemies := _trailing.keys().filter(func(it: Node) -> bool: return it != _player.fighter)
	var living := enemies.filter(func(it: RiposteFighter) -> bool: return it.is_alive())
	for enemy: RiposteFighter in living:
		var over := (enemy.get_parent() as Node3D).global_position + Vector3.UP * (enemy.get_height() + 0.1)
		if enemies.size() == 1:
			_bars(enemy, Rect2(size.x / 2 - 260, 56, 520, 12))
		elif not camera.is_position_behind(over):
			_bars(enemy, Rect2(camera.unproject_position(over) - Vector2(32, 0), Vector2(64, 6)))
	_write(_fight.title, Vector2(size.x / 2, 42), 26, 0.5)
	_write("Knight", Vector2(32, size.y - 104), 20)
	_bars(_player.fighter, Rect2(32, size.y - 94, 300, 14))
	_draw_buttons()
	var middle := Vector2(size.x / 2, size.y * 0.3)
	if not _is_playing:
		_write("A bot is playing. Press %s to fight." % _name_of("attack"), Vector2(size.x / 2, 112), 17, 0.5)
	elif living.is_empty() or not _player.fighter.is_alive():
		_write("Victory" if _player.fighter.is_alive() else "Defeat", middle, 64, 0.5, GOLD)
		var again := "%s to fight again, %s for the next" % [_name_of("restart"), _name_of("next_fight")]
		_write(again, middle + Vector2(0, 40), 20, 0.5)
	elif _world.get_frame() < 420:
		_write(_fight.hint, Vector2(size.x / 2, 112), 17, 0.5)


func begin(world: RiposteWorld, player: Combatant, fight: Dictionary, is_playing: bool) -> void:
	_world = world
	_player = player
	_fight = fight
	_is_playing = is_playing


func _bars(fighter: RiposteFighter, area: Rect2) -> void:
	var health := fighter.get_health() / fighter.get_max_health()
	_bar(area, _trailing.get(fighter, health), Color.WHITE_SMOKE)
	draw_rect(Rect2(area.position, area.size * Vector2(health, 1)), RED)
	area = Rect2(area.position + Vector2(0, area.size.y + 4), area.size * Vector2(1, 0.4))
	if fighter.get_max_posture() > 0:
		_bar(area, fighter.get_posture() / fighter.get_max_posture(), GOLD)
		area.position.y += area.size.y + 4
	var meters := fighter.get_meters()
	if "stamina" in meters:
		_bar(area, fighter.get_var("stamina") / meters.stamina, GREEN)


func _bar(area: Rect2, share: float, colour: Color) -> void:
	draw_rect(area.grow(2), SHADE)
	draw_rect(Rect2(area.position, area.size * Vector2(share, 1)), colour)


func _draw_buttons() -> void:
	draw_rect(Rect2(0, size.y - 34, size.x, 34), SHADE)
	var pen := Vector2(32, size.y - 12)
	pen.x += _write("Stick" if _uses_gamepad else "WASD", pen, 14, 0.0, GOLD) + 5
	pen.x += _write("walk", pen, 14) + 14
	for action in Controls.BUTTONS:
		var label := action
		if action.begins_with("move_"):
			label = _fight.moves[action.to_int()] if action.to_int() < _fight.moves.size() else ""
		if label and action != "record":
			pen.x += _write(_name_of(action), pen, 14, 0.0, GOLD) + 5
			pen.x += _write(label.replace("_", " "), pen, 14) + 14


func _name_of(action: String) -> String:
	return Controls.BUTTONS[action][3 if _uses_gamepad else 2]


## `anchor` is the share of the text that lies left of `at`. Returns its width.
func _write(text: String, at: Vector2, height: int, anchor := 0.0, colour := Color.WHITE) -> float:
	var font := get_theme_default_font()
	var width := font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, height).x
	at.x -= width * anchor
	draw_string_outline(font, at, text, HORIZONTAL_ALIGNMENT_LEFT, -1, height, 5, SHADE)
	draw_string(font, at, text, HORIZONTAL_ALIGNMENT_LEFT, -1, height, colour)
	return width
