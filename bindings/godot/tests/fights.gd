extends "case.gd"
## Fights, input, signals and the game's own parts.

const ACTIONS := """
actions: {roar: {}}
characters:
  lion:
    vars: {hungry: true}
    tree: {or: [seq: [if: not hungry, wait: forever], seq: [roar: {data: {loud: 3}}, emit: done]]}
"""


func test_a_scripted_fight_has_the_checksum_of_riposte_run_at_any_tick_rate() -> void:
	for rate: int in [30, 60, 144]:
		Engine.physics_ticks_per_second = rate
		await get_tree().process_frame
		var fighters := third_hit()
		same(await checksum_at(150), OS.get_environment("RIPOSTE_CHECKSUM"))
		var frame := world.get_frame()
		for tick in rate:
			await get_tree().physics_frame
		between(world.get_frame() - frame, 59, 61)
		for node: Node in [world, body_of(fighters[0]), body_of(fighters[1])]:
			node.free()


func test_signals_carry_their_nodes_and_figures() -> void:
	var fighters := third_hit()
	var blocks := heard(fighters[0].blocked)
	var counters := heard(fighters[0].countered)
	var hits := heard(fighters[1].hit)
	await frames(100)
	same(blocks[2], [fighters[1], &"slash_3", 0.0, 3.0, &"shield"])
	same(counters, [[fighters[1], &"backswing", 22003002]])
	same(hits[-1].slice(0, 3), [fighters[0], &"poke_dash", 25.0])
	same(fighters[1].get_health(), 120.0)


func test_each_signal_comes_with_the_arguments_that_it_declares() -> void:
	var seen: Dictionary[String, bool] = {}
	for fight: Array in [["pit_brawl", "pit_brawl"], ["sword_master", "sword_master_duel"]]:
		open(shipped(fight[0]))
		world.auto_advance = false
		world.arena = fight[1]
		for entrant: Dictionary in world.content.get_encounter(fight[1]).fighters:
			var fighter := spawn(entrant.character, entrant.transform.origin)
			for declared in ClassDB.class_get_signal_list("RiposteFighter", true):
				var check := func(...arguments: Array) -> void:
					seen[declared.name] = true
					same(arguments.size(), declared.args.size())
					for index in arguments.size():
						same(typeof(arguments[index]), declared.args[index].type)
				fighter.connect(declared.name, check)
		for second in 240:
			world.advance(0.5)
		get_children().map(func(it: Node) -> void: it.free())
	between(seen.size(), 15, 21)


func test_right_is_right() -> void:
	open(write("characters: {crab: {tree: {strafe: right}}, post: {}}"))
	var crab := spawn("crab")
	var post := spawn("post", Vector3(0, 0, -9), PLAYER)
	post.face(Vector3.RIGHT)
	post.walk(Vector3.FORWARD)
	await frames(30)
	between(body_of(crab).position.x, 0.5, 3)
	between(body_of(post).position.z, -12, -10)
	between((-body_of(post).basis.z).x, 0.999, 1.001)


func test_the_games_own_player_is_blocked_and_countered() -> void:
	open(shipped("elite_goblin"), true)
	var goblin := spawn("elite_goblin", Vector3(0, 0, -1.4), TREE, PI)
	var player := spawn("knight", Vector3.ZERO, PUPPET)
	var blocks := heard(goblin.blocked)
	var counters := heard(goblin.countered)
	for swing in 3:
		player.report_attack("slash_1", 0.15)
		await frames(9)
		player.report_contact(goblin)
		await frames(12)
		player.report_attack_ended()
	same([blocks.size(), counters.size()], [3, 1])
	same(body_of(player).position.z, 0.0)
	between(player.take_push().z, 0.1, 5)
	same([player.take_push(), player.get_state() == &"airborne"], [Vector3.ZERO, false])


func test_a_script_changes_or_vetoes_a_contact() -> void:
	open(shipped("knight"))
	var knight := spawn("knight")
	var dummy := spawn("straw_dummy", Vector3(0, 0, -1.2))
	var change := func(contact: RiposteContact) -> void:
		same([contact.by, contact.victim], [knight, dummy])
		match contact.move_name:
			&"slash_1":
				contact.damage *= 3
			&"slash_2":
				contact.verdict = RiposteContact.MISSED
			&"slash_3":
				contact.damage = NAN
				same(world.save(), PackedByteArray())
	world.contact_judged.connect(change)
	knight.hold("attack")
	await frames(56)
	logged("half played")
	logged("damage must be from")
	same(dummy.get_health(), 1000.0 - 30 - 18)


func test_an_action_runs_until_its_script_finishes_it() -> void:
	open(write(ACTIONS))
	var lion := spawn("lion")
	var begun := heard(lion.action_began)
	var done := heard(lion.emitted)
	await frames(10)
	var action: RiposteAction = begun[0][0]
	same([begun.size(), done, action.name, action.data], [1, [], &"roar", {"loud": 3}])
	action.finish()
	await frames(3)
	same([begun.size(), done], [2, [[&"done"]]])
	action.finish()
	await frames(3)
	same(done.size(), 1)


func test_an_action_is_halted_by_its_tree_and_taken_up_after_a_load() -> void:
	open(write(ACTIONS))
	var lion := spawn("lion")
	var begun := heard(lion.action_began)
	await frames(2)
	var halts := heard((begun[0][0] as RiposteAction).halted)
	var saved := world.save()
	lion.set_var("hungry", false)
	await frames(2)
	same([halts.size(), begun[0][0].is_running()], [1, false])
	world.load_save(saved)
	same([begun.size(), begun[-1][0].is_running()], [2, true])
	body_of(lion).free()
	await frames(1)
	same(begun[-1][0].is_running(), false)


func test_an_action_that_nobody_hears_of_is_reported() -> void:
	open(write(ACTIONS))
	spawn("lion")
	await frames(5)
	logged("connect to `action_began`")


func test_clips_follow_the_move_through_hit_stop_and_a_rollback() -> void:
	open(shipped("knight"))
	world.auto_advance = false
	var knight := spawn("knight")
	spawn("straw_dummy", Vector3(0, 0, -1.2))
	var player := AnimationPlayer.new()
	var library := AnimationLibrary.new()
	for clip: String in ["idle", "walk", "guard", "slash_1"]:
		library.add_animation(clip, Animation.new())
	player.add_animation_library("moves", library)
	body_of(knight).add_child(player)
	knight.animation_player = knight.get_path_to(player)
	knight.press("attack")
	var snapshots: Array[RiposteSnapshot] = []
	for frame in 30:
		world.advance(1 / 60.0)
		snapshots.append(world.snapshot())
		same(player.current_animation, &"moves/slash_1")
		between(player.current_animation_position - knight.get_move_time(), -1e-4, 1e-4)
	between(knight.get_move_time() * 60, 25.9, 26.1)
	world.restore(snapshots[4])
	between(player.current_animation_position * 60, 4.9, 5.1)
	world.advance(0.5)
	same(player.current_animation, &"moves/idle")
	knight.walk(Vector3.BACK)
	world.advance(0.1)
	same(player.current_animation, &"moves/walk")
	knight.hold("block")
	world.advance(0.1)
	same(player.current_animation, &"moves/guard")


func test_why_volumes_and_a_recording() -> void:
	var fighters := third_hit()
	world.record_seconds = 5
	world.draw_volumes = true
	fighters[0].explain = true
	await frames(11)
	same("counter_on_combo" in fighters[0].why(), true)
	same(world.get_volumes().map(func(it: Dictionary) -> String: return it.kind), ["body", "body", "hit"])
	same(world.get_child(0, true).mesh.get_surface_count(), 1)
	await frames(90)
	same(world.save_recording("res://fight.replay"), true)
	same(world.save_recording("res://nowhere/fight.replay"), false)
	logged("cannot write `res://nowhere/fight.replay`")


func test_bad_calls_name_their_cause_and_change_nothing() -> void:
	var fighters := third_hit()
	var calls: Dictionary[String, Callable] = {
		"its tree drives it": fighters[0].press.bind("attack"),
		"no button is called `jump`": fighters[1].press.bind("jump"),
		"no move is called `fly`": fighters[1].play.bind("fly"),
		"a walking direction must be": fighters[1].walk.bind(Vector3(NAN, 0, 0)),
		"only a puppet": fighters[1].report_attack_ended,
		"cannot land in -1 seconds": fighters[1].report_lands_in.bind(-1),
		"no var called `mood`": fighters[0].get_var.bind("mood"),
		"a var is a number": fighters[0].set_var.bind("wary", "yes"),
		"tick its `explain`": fighters[0].why,
		"seconds must be from 0": world.advance.bind(-1),
		"not what `save` returns": world.load_save.bind(PackedByteArray([1, 2])),
		"the snapshot is null": world.restore.bind(null),
		"`record_seconds` is 0": world.save_recording.bind("user://none"),
	}
	for cause in calls:
		calls[cause].call()
		logged(cause)
	body_of(fighters[0]).position.x = 1e9
	same(await checksum_at(150), OS.get_environment("RIPOSTE_CHECKSUM"))
	logged("a position must be")


func test_the_sample_of_the_manual_plays() -> void:
	open(shipped("elite_goblin"))
	var knight := spawn("knight")
	spawn("elite_goblin", Vector3(0, 0, -3))
	var body := body_of(knight)
	knight.name = "RiposteFighter"
	remove_child(body)
	body.set_script(load("res://sample.gd"))
	add_child(body)
	await frames(200)
	between(knight.get_health(), 0, 149)
