class_name FollowCamera
extends SpringArm3D
## Looks over the player's shoulder. While it is locked on, it turns to keep the target in view.

## Radians by which it stands to one side, so that the player does not hide the target.
const ASIDE := 0.95

var is_locked := true

var _player: Combatant
var _shake := 0.0

@onready var _camera: Camera3D = $Camera3D


func _process(delta: float) -> void:
	var turn := Input.get_axis("look_right", "look_left")
	_settle(1.0 - exp(-6.0 * delta), 0.0 if turn else 1.0 - exp(-3.5 * delta))
	rotation.y += turn * 2.6 * delta
	_shake = move_toward(_shake, 0.0, 5.0 * delta)
	_camera.h_offset = randf_range(-0.05, 0.05) * _shake
	_camera.v_offset = randf_range(-0.05, 0.05) * _shake


func follow(player: Combatant) -> void:
	_player = player
	rotation = Vector3(-0.36, player.rotation.y + ASIDE, 0)
	_settle(1.0, 0.0)


func shake(strength: float) -> void:
	_shake = maxf(_shake, strength)


## Goes those shares of the way to its place and to its bearing.
func _settle(move: float, turn: float) -> void:
	var focus := _player.global_position
	var target := _player.fighter.get_target()
	if is_locked and target:
		var toward := (target.get_parent() as Node3D).global_position - focus
		focus += (toward * 0.4).limit_length(0.9)
		rotation.y = lerp_angle(rotation.y, atan2(-toward.x, -toward.z) + ASIDE, turn)
	position = position.lerp(focus + Vector3.UP * 1.15, move)
