extends SceneTree
## Plays the fight of `job.json`. Prints the mean seconds of a frame, each the best of its plays, and the checksum.


func _initialize() -> void:
	await process_frame
	var job: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://job.json"))
	var best: Array[int] = []
	best.resize(job.frames)
	best.fill(1 << 60)
	var checksum := ""
	for play in int(job.plays):
		var world := _stage(job)
		for frame in int(job.warm_up):
			world.advance(1 / 60.0)
		for frame in best.size():
			var begun := Time.get_ticks_usec()
			world.advance(1 / 60.0)
			best[frame] = mini(best[frame], Time.get_ticks_usec() - begun)
		checksum = world.get_checksum()
		world.free()
	var total: int = best.reduce(func(sum: int, it: int) -> int: return sum + it)
	print(total / 1e6 / best.size(), " ", checksum)
	quit()


func _stage(job: Dictionary) -> RiposteWorld:
	var world := RiposteWorld.new()
	world.content = RiposteContent.new()
	world.content.file = job.file
	world.movement = RiposteWorld.MOVEMENT_RIPOSTE
	root.add_child(world)
	for entrant: Array in job.cast:
		var body := Node3D.new()
		var fighter := RiposteFighter.new()
		fighter.character = entrant[0]
		fighter.team = entrant[1]
		body.position = Vector3(entrant[2][0], 0, -entrant[2][2])
		body.rotation_degrees.y = -entrant[3]
		body.add_child(fighter)
		world.add_child(body)
	return world
