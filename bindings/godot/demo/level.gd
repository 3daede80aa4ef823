class_name Level
extends NavigationRegion3D
## Builds a stone yard with the walls and pillars of an encounter, and bakes its navigation mesh.

const WALL := 2.2
const STONE := Color("5d5e5e")

var _solid := StaticBody3D.new()
var _stones: Array[Transform3D] = []
var _dice := RandomNumberGenerator.new()


func build(encounter: Dictionary) -> void:
	_dice.seed = 1
	add_child(_solid)
	var corners := _corners(encounter)
	_pave(ceili(corners[0].length()) + 1)
	for index in corners.size():
		_wall(corners[index - 1], corners[index], index % 2 == 0)
	for pillar: Dictionary in encounter.pillars:
		_pillar(pillar.position, pillar.radius)
	_lay_stones()
	_skyline()
	navigation_mesh = NavigationMesh.new()
	navigation_mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	bake_navigation_mesh(false)


## The ends of each stretch of wall, in order.
func _corners(encounter: Dictionary) -> Array[Vector3]:
	var corners: Array[Vector3] = []
	var square: Array[Vector2] = [Vector2(1, 1), Vector2(1, -1), Vector2(-1, -1), Vector2(-1, 1)]
	for index in 16:
		if "size" in encounter:
			var side := floori(index / 4.0)
			var at: Vector2 = square[side].lerp(square[(side + 1) % 4], index % 4 / 4.0) * encounter.size / 2
			corners.append(Vector3(at.x, 0, at.y))
		else:
			corners.append(Vector3.BACK.rotated(Vector3.UP, TAU * index / 16) * encounter.radius)
	return corners


func _pave(reach: int) -> void:
	_collide(Transform3D(Basis(), Vector3.DOWN / 2), Vector3(2 * reach, 1, 2 * reach))
	Shapes.box(self, Vector3(200, 1, 200), Vector3.DOWN * 0.54, Shapes.paint(Color("2b2724")))
	for x in range(-reach, reach):
		for z in range(-reach, reach):
			var at := Vector3(x + posmod(z, 2) / 2.0, _dice.randf_range(-0.06, -0.05), z)
			_stones.append(Transform3D(Basis.from_scale(Vector3(0.96, 0.1, 0.96)), at))


func _wall(from: Vector3, to: Vector3, has_torch: bool) -> void:
	var length := from.distance_to(to)
	var along := from.direction_to(to)
	# Its Z points out of the yard.
	var frame := Transform3D(Basis(along, Vector3.UP, along.cross(Vector3.UP)), (from + to) / 2)
	_collide(frame.translated_local(Vector3(0, WALL / 2, 0.4)), Vector3(length + 0.8, WALL, 0.8))
	Shapes.box(self, Vector3(length, WALL - 0.1, 0.7), Vector3.ZERO, Shapes.paint(STONE * 0.3)).transform = (
		frame.translated_local(Vector3(0, WALL / 2, 0.4))
	)
	for row in 6:
		var count := 4 + row % 2
		for column in range(0, count, 2 if row == 5 else 1):
			var at := Vector3(((column + 0.5) / count - 0.5) * length, (row + 0.5) * WALL / 5, 0.4)
			var size := Vector3(length / count - 0.03, WALL / 5 - 0.03, _dice.randf_range(0.78, 0.84))
			_stones.append(frame.translated_local(at).scaled_local(size))
	var post := frame.translated_local(Vector3(length / 2, WALL / 2 + 0.3, 0.42))
	_stones.append(post.scaled_local(Vector3(0.6, WALL + 0.9, 0.95)))
	var hung := Node3D.new()
	hung.transform = frame.translated_local(Vector3(0, 1.45, -0.05))
	add_child(hung)
	if has_torch:
		_torch(hung)
	else:
		Shapes.box(hung, Vector3(0.8, 1.3, 0.03), Vector3.ZERO, Shapes.paint(Color("8c1f24")))
		Shapes.box(hung, Vector3(0.3, 0.3, 0.05), Vector3.ZERO, Shapes.paint(Color("d6ab4a"))).rotation.z = PI / 4


func _torch(hung: Node3D) -> void:
	Shapes.taper(hung, Vector3(0.09, 0.45, 0.025), Vector3(0, 0, -0.1), Shapes.paint(Color("241c16")))
	var flame := Effects.particles(Color(1.0, 0.5, 0.12), 14, 0.5, Vector3.ONE * 0.12)
	flame.position = Vector3(0, 0.26, -0.1)
	flame.gravity = Vector3.UP * 3
	flame.initial_velocity_max = 0.25
	hung.add_child(flame)
	var lamp := OmniLight3D.new()
	lamp.position = Vector3(0, 0.4, -0.5)
	lamp.light_color = Color(1.0, 0.55, 0.22)
	lamp.light_energy = 2.0
	lamp.omni_range = 4.0
	hung.add_child(lamp)


func _pillar(at: Vector3, radius: float) -> void:
	var shape := CollisionShape3D.new()
	var cylinder := CylinderShape3D.new()
	cylinder.radius = radius
	cylinder.height = 3.0
	shape.shape = cylinder
	shape.position = at + Vector3.UP * 1.5
	_solid.add_child(shape)
	for drum in 6:
		var width := radius * (1.0 if drum in [0, 5] else 0.88)
		var stone := Shapes.paint(STONE.darkened(_dice.randf_range(0.0, 0.25)))
		Shapes.taper(self, Vector3(width, 0.49, width), at + Vector3.UP * (drum + 0.5) * 0.5, stone)


func _collide(place: Transform3D, size: Vector3) -> void:
	var shape := CollisionShape3D.new()
	var box := BoxShape3D.new()
	box.size = size
	shape.shape = box
	shape.transform = place
	_solid.add_child(shape)


func _lay_stones() -> void:
	var stones := MultiMesh.new()
	stones.transform_format = MultiMesh.TRANSFORM_3D
	stones.use_colors = true
	stones.mesh = BoxMesh.new()
	stones.instance_count = _stones.size()
	for index in _stones.size():
		stones.set_instance_transform(index, _stones[index])
		stones.set_instance_color(index, STONE.darkened(_dice.randf_range(0.0, 0.25)))
	var grain := NoiseTexture2D.new()
	grain.noise = FastNoiseLite.new()
	grain.seamless = true
	grain.color_ramp = Gradient.new()
	grain.color_ramp.set_color(0, Color(0.68, 0.68, 0.68))
	var material := Shapes.paint(Color.WHITE)
	material.vertex_color_use_as_albedo = true
	material.albedo_texture = grain
	material.uv1_triplanar = true
	material.uv1_world_triplanar = true
	material.uv1_scale *= 0.3
	var instance := MultiMeshInstance3D.new()
	instance.multimesh = stones
	instance.material_override = material
	add_child(instance)


func _skyline() -> void:
	var rock := Shapes.light(Color("2c2740"))
	for index in 28:
		var size := Vector3(0, _dice.randf_range(7, 16), _dice.randf_range(12, 20))
		var at := Vector3.BACK.rotated(Vector3.UP, TAU * index / 28) * _dice.randf_range(60, 85)
		Shapes.taper(self, size, at + Vector3.UP * size.y / 2, rock)
