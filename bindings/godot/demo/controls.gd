class_name Controls
extends Node
## Turns the keyboard and the gamepad into a fighter's input.

## By action: a key, a button, and their names.
const BUTTONS: Dictionary[String, Array] = {
	"attack": [KEY_J, JOY_BUTTON_X, "J", "X"],
	"block": [KEY_K, JOY_BUTTON_LEFT_SHOULDER, "K", "LB"],
	"parry": [KEY_L, JOY_BUTTON_RIGHT_SHOULDER, "L", "RB"],
	"move_0": [KEY_SPACE, JOY_BUTTON_B, "Space", "B"],
	"move_1": [KEY_U, JOY_BUTTON_Y, "U", "Y"],
	"move_2": [KEY_I, JOY_BUTTON_A, "I", "A"],
	"move_3": [KEY_O, JOY_BUTTON_DPAD_UP, "O", "Up"],
	"move_4": [KEY_P, JOY_BUTTON_DPAD_DOWN, "P", "Down"],
	"move_5": [KEY_H, JOY_BUTTON_DPAD_LEFT, "H", "Left"],
	"lock_on": [KEY_Q, JOY_BUTTON_RIGHT_STICK, "Q", "R3"],
	"restart": [KEY_R, JOY_BUTTON_BACK, "R", "Back"],
	"next_fight": [KEY_N, JOY_BUTTON_START, "N", "Start"],
	"volumes": [KEY_V, JOY_BUTTON_LEFT_STICK, "V", "L3"],
	"why": [KEY_Y, JOY_BUTTON_DPAD_RIGHT, "Y", "Right"],
	"record": [KEY_F2, JOY_BUTTON_MISC1, "F2", "Share"],
}
## By action: a key, an axis, and its direction.
const AXES: Dictionary[String, Array] = {
	"left": [KEY_A, JOY_AXIS_LEFT_X, -1],
	"right": [KEY_D, JOY_AXIS_LEFT_X, 1],
	"forward": [KEY_W, JOY_AXIS_LEFT_Y, -1],
	"back": [KEY_S, JOY_AXIS_LEFT_Y, 1],
	"look_left": [KEY_LEFT, JOY_AXIS_RIGHT_X, -1],
	"look_right": [KEY_RIGHT, JOY_AXIS_RIGHT_X, 1],
}

var _fighter: RiposteFighter
var _camera: FollowCamera
var _moves: Array


static func _static_init() -> void:
	for action in BUTTONS:
		var button := InputEventJoypadButton.new()
		button.button_index = BUTTONS[action][1]
		_bind(action, BUTTONS[action][0], button)
	for action in AXES:
		var stick := InputEventJoypadMotion.new()
		stick.axis = AXES[action][1]
		stick.axis_value = AXES[action][2]
		_bind(action, AXES[action][0], stick)


static func _bind(action: String, code: Key, on_gamepad: InputEvent) -> void:
	if InputMap.has_action(action):
		return
	var key := InputEventKey.new()
	key.physical_keycode = code
	on_gamepad.device = -1
	InputMap.add_action(action)
	InputMap.action_add_event(action, key)
	InputMap.action_add_event(action, on_gamepad)


func _physics_process(_delta: float) -> void:
	if not _fighter:
		return
	var stick := Input.get_vector("left", "right", "forward", "back")
	var direction := Vector3(stick.x, 0, stick.y).rotated(Vector3.UP, _camera.rotation.y)
	_fighter.walk(direction)
	if _camera.is_locked and _fighter.get_target():
		_fighter.face_target()
	else:
		_fighter.face(direction)


func _unhandled_input(event: InputEvent) -> void:
	if not _fighter:
		return
	for button: StringName in [&"attack", &"block"]:
		if event.is_action_pressed(button):
			_fighter.hold(button)
		elif event.is_action_released(button):
			_fighter.release(button)
	if event.is_action_pressed("parry"):
		_fighter.press(&"parry")
	if event.is_action_pressed("lock_on"):
		_camera.is_locked = not _camera.is_locked
	for index in _moves.size():
		if event.is_action_pressed("move_%d" % index):
			_fighter.play(_moves[index])


func take(fighter: RiposteFighter, camera: FollowCamera, moves: Array) -> void:
	_fighter = fighter
	_camera = camera
	_moves = moves
