extends SceneTree
## Makes the picture of the manual: `godot --path demo --fixed-fps 60 --script ../tests/picture.gd`.


func _initialize() -> void:
	seed(2)
	load("res://main.gd").fight_index = 2
	change_scene_to_file("res://main.tscn")
	await scene_changed
	RenderingServer.render_loop_enabled = false
	var player: RiposteFighter = current_scene.player.fighter
	await create_timer(3.0).timeout
	await player.blocked
	RenderingServer.render_loop_enabled = true
	for frame in 6:
		await RenderingServer.frame_post_draw
	root.get_texture().get_image().save_jpg("res://../../../docs/godot.jpg", 0.88)
	quit()
