extends MeshInstance3D
## Draws its world's volumes, and lists what each fighter that has `explain` ticked is doing.

const COLOURS: Dictionary[String, Color] = {
	"body": Color(0.3, 0.9, 1.0), "hit": Color(1.0, 0.25, 0.2), "projectile": Color(1.0, 0.8, 0.2)
}
const SIDES := 16

var _lines := ImmediateMesh.new()
var _label := Label.new()
var _folders := RegEx.create_from_string("(res|user)://([^ ()]*/)?")


func _init() -> void:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.vertex_color_use_as_albedo = true
	material.no_depth_test = true
	material_override = material
	mesh = _lines
	cast_shadow = SHADOW_CASTING_SETTING_OFF
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	var shade := StyleBoxFlat.new()
	shade.bg_color = Color(0, 0, 0, 0.7)
	shade.set_content_margin_all(8)
	_label.add_theme_stylebox_override("normal", shade)
	_label.add_theme_font_size_override("font_size", 13)
	_label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_label.position = Vector2(12, 128)
	_label.custom_minimum_size.x = 420
	var layer := CanvasLayer.new()
	layer.layer = 100
	layer.add_child(_label)
	add_child(layer)


func _process(_delta: float) -> void:
	var world: RiposteWorld = get_parent()
	_lines.clear_surfaces()
	var volumes: Array[Dictionary] = []
	if world.draw_volumes:
		volumes = world.get_volumes()
	if not volumes.is_empty():
		_lines.surface_begin(Mesh.PRIMITIVE_LINES)
		for volume in volumes:
			_lines.surface_set_color(COLOURS[volume.kind])
			_draw_capsule(volume.from, volume.to, volume.radius)
		_lines.surface_end()
	_explain(world.get_fighters().filter(func(it: RiposteFighter) -> bool: return it.explain))


func _draw_capsule(from: Vector3, to: Vector3, radius: float) -> void:
	var along := from.direction_to(to) if from != to else Vector3.UP
	var across := along.cross(Vector3.RIGHT if absf(along.x) < 0.9 else Vector3.UP).normalized()
	var third := along.cross(across)
	for end: Vector3 in [from, to]:
		_draw_arc(end, across * radius, third * radius, TAU)
	for side: Vector3 in [across * radius, third * radius]:
		_draw_arc(to, side, along * radius, PI)
		_draw_arc(from, side, -along * radius, PI)
		for point: Vector3 in [from + side, to + side, from - side, to - side]:
			_lines.surface_add_vertex(point)


func _draw_arc(centre: Vector3, x: Vector3, y: Vector3, angle: float) -> void:
	for side in SIDES:
		for turn: float in [angle * side / SIDES, angle * (side + 1) / SIDES]:
			_lines.surface_add_vertex(centre + x * cos(turn) + y * sin(turn))


func _explain(fighters: Array) -> void:
	_label.visible = not fighters.is_empty()
	_label.text = ""
	for fighter: RiposteFighter in fighters:
		_label.text += "%s: %s\n" % [fighter.get_parent().name, _folders.sub(fighter.why(), "", true)]
	_label.text = _label.text.strip_edges()
	_label.size.y = 0
