class_name Shapes
## Makes the primitives that the figures and the level are built from.


static func paint(colour: Color, metallic := 0.0) -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.albedo_color = colour
	material.metallic = metallic
	material.roughness = 0.9 - metallic
	return material


static func light(colour: Color) -> StandardMaterial3D:
	var material := paint(colour)
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	return material


static func box(parent: Node, size: Vector3, at: Vector3, material: Material) -> MeshInstance3D:
	var mesh := BoxMesh.new()
	mesh.size = size
	return _add(parent, mesh, at, material)


static func ball(parent: Node, radius: float, at: Vector3, material: Material) -> MeshInstance3D:
	var mesh := SphereMesh.new()
	mesh.radius = radius
	mesh.height = 2 * radius
	mesh.radial_segments = 12
	mesh.rings = 6
	return _add(parent, mesh, at, material)


## A cylinder or a cone. `size` is the top's radius, the height, and the bottom's radius.
static func taper(parent: Node, size: Vector3, at: Vector3, material: Material) -> MeshInstance3D:
	var mesh := CylinderMesh.new()
	mesh.top_radius = size.x
	mesh.height = size.y
	mesh.bottom_radius = size.z
	mesh.radial_segments = 12
	mesh.rings = 0
	return _add(parent, mesh, at, material)


static func _add(parent: Node, mesh: Mesh, at: Vector3, material: Material) -> MeshInstance3D:
	var instance := MeshInstance3D.new()
	instance.mesh = mesh
	instance.position = at
	instance.material_override = material
	parent.add_child(instance)
	return instance
