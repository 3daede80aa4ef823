class_name Effects
extends Node3D
## Sparks, floating words and arrows.

var world: RiposteWorld

var _arrows: Array[MeshInstance3D] = []


static func particles(colour: Color, amount: int, lifetime: float, size: Vector3) -> CPUParticles3D:
	var mesh := BoxMesh.new()
	mesh.size = size
	mesh.material = Shapes.light(colour * 1.6)
	var emitter := CPUParticles3D.new()
	emitter.mesh = mesh
	emitter.amount = amount
	emitter.lifetime = lifetime
	emitter.spread = 180
	emitter.particle_flag_align_y = true
	emitter.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	emitter.scale_amount_curve = Curve.new()
	emitter.scale_amount_curve.add_point(Vector2(0, 1))
	emitter.scale_amount_curve.add_point(Vector2(1, 0))
	return emitter


func _process(_delta: float) -> void:
	var shots := world.get_projectiles()
	while _arrows.size() < shots.size():
		var light := Shapes.light(Color(1.0, 0.85, 0.5))
		_arrows.append(Shapes.box(self, Vector3(0.035, 0.035, 0.8), Vector3.ZERO, light))
	for index in _arrows.size():
		_arrows[index].visible = index < shots.size()
		if _arrows[index].visible:
			var at: Vector3 = shots[index].position
			_arrows[index].look_at_from_position(at, at + shots[index].velocity)


func spark(strength: float, at: Vector3, colour: Color) -> void:
	var sparks := particles(colour, roundi(20 + 30 * strength), 0.4, Vector3(0.016, 0.2, 0.016))
	sparks.position = at
	sparks.one_shot = true
	sparks.explosiveness = 1.0
	sparks.initial_velocity_min = 2.5
	sparks.initial_velocity_max = 5.0 + 4.0 * strength
	sparks.finished.connect(sparks.queue_free)
	var lamp := OmniLight3D.new()
	lamp.light_color = colour
	lamp.omni_range = 2.5
	sparks.add_child(lamp)
	add_child(sparks)
	lamp.create_tween().tween_property(lamp, "light_energy", 0.0, 0.2).from(2.5 * strength)


func say(text: String, colour: Color, over: Node3D) -> void:
	var label := Label3D.new()
	label.text = text
	label.modulate = colour
	label.font_size = 44
	label.pixel_size = 0.004
	label.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	label.no_depth_test = true
	label.position = over.global_position + Vector3(randf_range(-0.3, 0.3), 1.9, 0)
	add_child(label)
	var rise := label.create_tween()
	rise.tween_property(label, "position:y", label.position.y + 0.4, 0.6)
	rise.tween_callback(label.queue_free)
