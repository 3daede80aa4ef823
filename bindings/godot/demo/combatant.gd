class_name Combatant
extends CharacterBody3D
## A fighter's body. Riposte moves it and plays its clips; this only adds what is for show.

signal impact(strength: float, at: Vector3, colour: Color)
signal remark(text: String, colour: Color)

const BLOOD := Color(1.0, 0.25, 0.1)
const STEEL := Color(1.0, 0.8, 0.35)
const PARRY := Color(0.5, 0.85, 1.0)

var _trail := Vector3.ZERO

@onready var fighter: RiposteFighter = $RiposteFighter
@onready var figure: Figure = $Figure


func _ready() -> void:
	var capsule := CapsuleShape3D.new()
	capsule.radius = fighter.get_radius()
	capsule.height = fighter.get_height()
	var shape: CollisionShape3D = $CollisionShape3D
	shape.shape = capsule
	shape.position.y = capsule.height / 2
	figure.build(fighter.character)
	_trail = global_position

	fighter.hit.connect(_on_hit)
	fighter.blocked.connect(_clash.bind(0.4, STEEL).unbind(4))
	fighter.parried.connect(_clash.bind(1.0, PARRY).unbind(3))
	fighter.parried.connect(remark.emit.bind("Parry", PARRY).unbind(4))
	fighter.countered.connect(remark.emit.bind("Counter", STEEL).unbind(3))
	fighter.guard_broken.connect(remark.emit.bind("Guard broken", STEEL).unbind(1))
	fighter.hit_wall.connect(remark.emit.bind("Splat", STEEL).unbind(1))


func _process(delta: float) -> void:
	# A push moves the body at once. The figure catches up, and trembles through hit-stop.
	_trail = _trail.lerp(global_position, 1.0 - exp(-22.0 * delta))
	var tremble := Vector3(randf_range(-1, 1), 0, randf_range(-1, 1)) * 0.025
	figure.global_position = _trail + (tremble if fighter.in_hitstop() else Vector3.ZERO)


func set_clips(library: AnimationLibrary) -> void:
	var player: AnimationPlayer = $AnimationPlayer
	if player.has_animation_library(""):
		player.remove_animation_library("")
	player.add_animation_library("", library)


func _on_hit(by: RiposteFighter, _move: StringName, damage: float, _combo: float) -> void:
	figure.flash()
	_clash(by, clampf(damage / 25.0, 0.4, 1.2), BLOOD)
	if damage >= 1.0:
		remark.emit(str(roundi(damage)), Color.WHITE)


func _clash(by: RiposteFighter, strength: float, colour: Color) -> void:
	var toward := Vector3.ZERO
	if by:
		toward = global_position.direction_to((by.get_parent() as Node3D).global_position)
	impact.emit(strength, global_position + Vector3.UP * 1.2 + toward * 0.45, colour)
