extends "case.gd"
## Nodes that come and go, scenes, pauses, saves and reloads.

const PAIR := """
moves: {cut: {windup: 5, active: 1, recovery: 14, reach: 2, damage: %s, hitstop: 0}}
characters: {orc: {tree: {play: cut}}, post: {}}
"""


func test_a_node_may_be_freed_at_any_moment() -> void:
	var fighters := third_hit()
	world.frame_starting.disconnect(world.frame_starting.get_connections()[0].callable)
	fighters[1].hold("attack")
	var attackers := heard(fighters[0].blocked)
	world.contact_judged.connect(func(_contact: RiposteContact) -> void: body_of(fighters[1]).free())
	await frames(30)
	same([attackers.size(), not attackers[0][0]], [1, true])
	same([world.get_fighters(), not fighters[0].get_target()], [[fighters[0]], true])
	fighters[0].died.connect(body_of(fighters[0]).queue_free.unbind(1))
	fighters[0].hurt(999, null)
	await frames(5)
	same(world.get_fighters(), [])


func test_a_body_keeps_its_fighter_under_another_parent() -> void:
	open(write(PAIR % 10))
	var post := spawn("post", Vector3(3, 0, 0))
	post.set_health(42)
	var holder := Node3D.new()
	holder.position.x = 50
	add_child(holder)
	body_of(post).reparent(holder)
	await frames(3)
	same([post.get_health(), body_of(post).global_position], [42.0, Vector3(3, 0, 0)])


func test_a_change_of_scene_begins_a_new_fight_even_if_it_loads_in_the_background() -> void:
	var fighters := third_hit()
	var level := Node3D.new()
	add_child(level)
	for node: Node in [body_of(fighters[0]), body_of(fighters[1]), world]:
		node.reparent(level)
	for node in level.find_children("*", "", true, false):
		node.owner = level
	var scene := PackedScene.new()
	scene.pack(level)
	ResourceSaver.save(scene, "user://level.tscn")
	level.free()
	ResourceLoader.load_threaded_request("user://level.tscn")
	scene = ResourceLoader.load_threaded_get("user://level.tscn")
	var sums: Array[String] = []
	for visit in 2:
		get_tree().change_scene_to_packed(scene)
		await get_tree().scene_changed
		world = get_tree().current_scene.get_node("RiposteWorld")
		sums.append(await checksum_at(120))
		between(world.get_fighters()[1].get_health(), 1, 149)
	same(sums[0], sums[1])
	get_tree().unload_current_scene()


func test_a_fighter_outlives_its_world_and_joins_the_next() -> void:
	open(write(PAIR % 10))
	var post := spawn("post")
	post.set_health(1)
	world.free()
	post.get_health()
	logged("no RiposteWorld")
	open(write(PAIR % 10))
	same(post.get_health(), 100.0)


func test_two_worlds_keep_their_own_fighters() -> void:
	var worlds: Array[RiposteWorld] = []
	for index in 2:
		var room := Node3D.new()
		add_child(room)
		open(write(PAIR % 10))
		world.reparent(room)
		worlds.append(world)
		body_of(spawn("post")).reparent(room)
	same(worlds.map(func(it: RiposteWorld) -> int: return it.get_fighters().size()), [1, 1])
	worlds[0].get_fighters()[0].set_target(worlds[1].get_fighters()[0])
	logged("not in the same fight")


func test_scripts_may_extend_the_nodes() -> void:
	var fighters := third_hit()
	for node: Node in [world, fighters[0]]:
		var script := GDScript.new()
		script.source_code = "extends %s\n" % node.get_class()
		for method: String in ["_enter_tree(", "_ready(", "_physics_process(_delta: float"]:
			script.source_code += "func %s) -> void: pass\n" % method
		script.reload()
		var parent := node.get_parent()
		parent.remove_child(node)
		node.set_script(script)
		parent.add_child(node)
	same(await checksum_at(150), OS.get_environment("RIPOSTE_CHECKSUM"))


func test_a_pause_changes_nothing() -> void:
	third_hit()
	await frames(40)
	get_tree().paused = true
	var frame := world.get_frame()
	for tick in 30:
		await get_tree().physics_frame
	same(world.get_frame(), frame)
	get_tree().paused = false
	same(await checksum_at(150), OS.get_environment("RIPOSTE_CHECKSUM"))


func test_rollback_gives_the_same_fight() -> void:
	third_hit()
	world.auto_advance = false
	for frame in 150:
		var snapshot := world.snapshot()
		world.advance(3 / 60.0)
		world.restore(snapshot)
		world.advance(1 / 60.0)
	same(world.get_checksum(), OS.get_environment("RIPOSTE_CHECKSUM"))


func test_a_save_opens_in_a_new_scene_after_a_patch() -> void:
	open(write(PAIR % 10))
	spawn("orc")
	spawn("post", Vector3(0, 0, -1.5))
	await frames(22)
	var saved := world.save()
	get_children().map(func(it: Node) -> void: it.free())
	open(write(PAIR % 25))
	var post := spawn("post", Vector3(9, 0, 9))
	var orc := spawn("orc", Vector3(5, 0, 5))
	same(world.load_save(saved), true)
	same([post.get_health(), body_of(post).position, orc.get_move()], [90.0, Vector3(0, 0, -1.5), &"cut"])
	await frames(10)
	same(post.get_health(), 65.0)


func test_a_load_asks_for_those_who_are_missing_and_frees_those_who_came_later() -> void:
	open(write(PAIR % 10))
	var post := spawn("post", Vector3(4, 0, 0))
	post.save_key = "the first"
	post.set_health(7)
	var saved := world.save()
	body_of(post).free()
	var later := body_of(spawn("orc"))
	same(world.load_save(saved), false)
	logged("a `post` with the key `the first`")
	same(later.is_queued_for_deletion(), false)
	world.fighter_needed.connect(func(key: String, character: String) -> void: spawn(character).save_key = key)
	same(world.load_save(saved), true)
	same(later.is_queued_for_deletion(), true)
	await frames(2)
	post = world.get_fighters()[0]
	same([world.get_fighters().size(), post.get_health(), body_of(post).position.x], [1, 7.0, 4.0])
	spawn("post").save_key = "the first"
	same(world.save(), PackedByteArray())
	logged("two fighters have the `save_key`")


func test_a_damaged_save_is_refused() -> void:
	third_hit()
	var saved := world.save()
	var sum := world.get_checksum()
	for length in range(0, saved.size(), 7):
		same(world.load_save(saved.slice(0, length)), false)
		logged("RiposteWorld: ")
	same(world.get_checksum(), sum)


func test_a_save_of_format_1_opens() -> void:
	open(write(PAIR % 10))
	spawn("orc")
	var post := spawn("post")
	same(world.load_save(FileAccess.get_file_as_bytes("res://format_1.save")), true)
	same([world.get_frame(), post.get_health()], [22, 90.0])


func test_saving_an_include_reloads_and_a_mistake_changes_nothing() -> void:
	write(PAIR % 10, "user://part.yaml")
	open(write("include: [part.yaml]"))
	world.auto_advance = false
	var reloads := heard(world.reloaded)
	spawn("orc")
	var post := spawn("post", Vector3(0, 0, -1.5))
	var healths: Array[float] = []
	for damage: String in ["10", "lots", "1"]:
		write(PAIR % damage, "user://part.yaml")
		OS.delay_msec(300)
		await get_tree().process_frame
		await get_tree().process_frame
		world.advance(20 / 60.0)
		healths.append(post.get_health())
	logged("user://part.yaml:2:69: error")
	same([healths, reloads.size()], [[90.0, 80.0, 79.0], 1])


func test_bad_yaml_is_reported_once_and_the_fight_begins_when_it_is_mended() -> void:
	open(write("characters: {post: {helth: 5}}"))
	var problems := heard(world.problem)
	var post := spawn("post")
	var stranger := spawn("stranger")
	for tick in 5:
		await get_tree().physics_frame
	logged("user://test.yaml:1:21: error")
	same([problems.size(), "`health`" in problems[0][0], post.is_in_fight()], [1, true, false])
	write("characters: {post: {health: 5}}")
	same(world.reload(), true)
	await frames(5)
	logged("no character is called `stranger`")
	same([post.get_health(), stranger.is_in_fight()], [5.0, false])


func test_a_fighters_player_and_agent_may_be_freed() -> void:
	open(shipped("elite_goblin"), true)
	spawn("knight", Vector3(0, 0, -9))
	var goblin := spawn("elite_goblin")
	var parts: Array[Node] = [AnimationPlayer.new(), NavigationAgent3D.new()]
	parts.map(body_of(goblin).add_child)
	goblin.animation_player = goblin.get_path_to(parts[0])
	goblin.navigation_agent = goblin.get_path_to(parts[1])
	await frames(10)
	for part in parts:
		part.free()
	await frames(50)
	between(body_of(goblin).position.z, -3.1, -2.5)


func test_the_world_may_be_freed_in_a_signal() -> void:
	var fighters := third_hit()
	var blocks := heard(fighters[0].blocked)
	fighters[0].blocked.connect(func(..._all: Array) -> void: world.free())
	for tick in 60:
		await get_tree().physics_frame
	same([blocks.size(), fighters[0].is_in_fight()], [1, false])


func test_what_is_read_on_joining_cannot_change_but_a_save_key_can() -> void:
	open(write(PAIR % 10))
	var post := spawn("post")
	world.save()
	post.team = "orcs"
	logged("`team` cannot change in a fight")
	post.save_key = "boss"
	same([post.team, "boss" in world.save().get_string_from_ascii()], ["", true])
