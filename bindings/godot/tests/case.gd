extends Node3D
## What the tests share.

const TREE := RiposteFighter.CONTROL_TREE
const PLAYER := RiposteFighter.CONTROL_PLAYER
const PUPPET := RiposteFighter.CONTROL_PUPPET

var errors: Array[String]
var checks := 0
var world: RiposteWorld


func same(found: Variant, wanted: Variant) -> void:
	checks += 1
	if found != wanted:
		push_error("wanted %s, and found %s" % [wanted, found])


func between(found: float, least: float, most: float) -> void:
	checks += 1
	if not (found >= least and found <= most):
		push_error("wanted %s to %s, and found %s" % [least, most, found])


## Checks that the oldest error in the log says this, and takes it out.
func logged(text: String) -> void:
	checks += 1
	if errors and text in errors[0]:
		errors.pop_front()
	else:
		push_error("wanted an error with: " + text)


func shipped(file: String) -> RiposteContent:
	return load("res://trees/%s.yaml" % file)


## Writes YAML of the test's own, which may include the shipped files.
func write(text: String, path := "user://test.yaml") -> RiposteContent:
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	var content := RiposteContent.new()
	content.file = path
	return content


## With `has_physics`, there is a floor at height 0.
func open(content: RiposteContent, has_physics := false) -> void:
	world = RiposteWorld.new()
	world.content = content
	world.movement = RiposteWorld.MOVEMENT_PHYSICS if has_physics else RiposteWorld.MOVEMENT_RIPOSTE
	add_child(world, true)
	if has_physics:
		block(Vector3(0, -0.5, 0), Vector3(60, 1, 60))


func spawn(character: String, at := Vector3.ZERO, control := TREE, turn := 0.0) -> RiposteFighter:
	var body := CharacterBody3D.new()
	var shape := CollisionShape3D.new()
	var capsule := CapsuleShape3D.new()
	capsule.radius = 0.35
	capsule.height = 1.8
	shape.shape = capsule
	shape.position.y = 0.9
	var fighter := RiposteFighter.new()
	fighter.character = character
	fighter.control = control
	fighter.name = "Fighter"
	body.name = character
	body.position = at
	body.rotation.y = turn
	body.add_child(shape)
	body.add_child(fighter)
	add_child(body, true)
	return fighter


func block(at: Vector3, size: Vector3, parent: Node = self) -> StaticBody3D:
	var body := StaticBody3D.new()
	var shape := CollisionShape3D.new()
	var box := BoxShape3D.new()
	box.size = size
	shape.shape = box
	body.position = at
	body.add_child(shape)
	parent.add_child(body)
	return body


func body_of(fighter: RiposteFighter) -> CharacterBody3D:
	return fighter.get_parent()


## Waits until the world has played so many more frames.
func frames(count: int) -> void:
	var end := world.get_frame() + count
	for tick in 3 * count + 5:
		if world.get_frame() >= end:
			return
		await get_tree().physics_frame
	push_error("the world has stopped")


## A list that is given the arguments of each emission of the signal.
func heard(emitted: Signal) -> Array[Array]:
	var all: Array[Array] = []
	emitted.connect(func(...arguments: Array) -> void: all.append(arguments))
	return all


## Sets up the encounter `third_hit` as `riposte run` does. Returns the goblin and the knight.
func third_hit() -> Array[RiposteFighter]:
	open(shipped("elite_goblin"))
	world.simulate_actions = true
	var goblin := spawn("elite_goblin", Vector3(0, 0, -1.4), TREE, PI)
	var knight := spawn("knight", Vector3.ZERO, PLAYER)
	knight.team = "player"
	var script := func(frame: int) -> void:
		if frame == 0:
			knight.hold("attack")
		elif frame == 105:
			knight.release("attack")
	world.frame_starting.connect(script)
	return [goblin, knight]


## The checksum at the start of that frame.
func checksum_at(frame: int) -> String:
	var sums: Dictionary[int, String] = {}
	var note := func(now: int) -> void: sums[now] = world.get_checksum()
	world.frame_starting.connect(note)
	await frames(frame + 1 - world.get_frame())
	world.frame_starting.disconnect(note)
	return sums.get(frame, "")
