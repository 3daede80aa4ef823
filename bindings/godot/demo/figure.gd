class_name Figure
extends Node3D
## A jointed figure made of primitives. It faces -Z, and its limbs hang along -Y.

## Each joint's parent, and its place on that.
const JOINTS: Dictionary[String, Array] = {
	"hips": ["", Vector3(0, 0.92, 0)],
	"torso": ["hips", Vector3(0, 0.08, 0)],
	"head": ["torso", Vector3(0, 0.55, 0)],
	"arm_r": ["torso", Vector3(0.27, 0.44, 0)],
	"elbow_r": ["arm_r", Vector3(0, -0.29, 0)],
	"hand_r": ["elbow_r", Vector3(0, -0.29, 0)],
	"arm_l": ["torso", Vector3(-0.27, 0.44, 0)],
	"elbow_l": ["arm_l", Vector3(0, -0.29, 0)],
	"leg_r": ["hips", Vector3(0.11, -0.03, 0)],
	"knee_r": ["leg_r", Vector3(0, -0.43, 0)],
	"leg_l": ["hips", Vector3(-0.11, -0.03, 0)],
	"knee_l": ["leg_l", Vector3(0, -0.43, 0)],
}
## By character: its skin, its cloth, its size, and what it wears and holds.
const LOOKS: Dictionary[String, Array] = {
	"knight": ["9aa6b5", "2a55b0", 1.0, ["helm", "sword", "shield", "cape"]],
	"elite_goblin": ["5f9a38", "6b3b22", 0.92, ["ears", "spear", "shield"]],
	"sword_master": ["d9a983", "a3212b", 1.04, ["hat", "sword", "cape"]],
	"thug": ["c98f6b", "8a4a24", 0.98, ["hair", "club"]],
	"shield_bearer": ["70747c", "7a2430", 1.04, ["helm", "tower"]],
	"grappler": ["b97d5c", "4a2d55", 1.18, ["hair"]],
	"archer": ["d2a07c", "35603a", 0.95, ["hat", "bow"]],
}

## The light of its weapon and its hands, which the clips raise through a windup.
var tell := Color.BLACK:
	set(colour):
		tell = colour
		_weapon.emission = colour
		_hands.emission = colour * 0.6

var _joints: Dictionary[String, Node3D] = {"": self}
var _weapon := Shapes.paint(Color("c9d0d8"), 0.4)
var _hands := Shapes.paint(Color("3a2a20"))
var _flash := Shapes.light(Color(1, 1, 1, 0))


static func path_of(joint: String) -> String:
	var parent: String = JOINTS[joint][0]
	return joint if parent.is_empty() else path_of(parent) + "/" + joint


func build(character: String) -> void:
	var look: Array = LOOKS.get(character, LOOKS.knight)
	var skin := Shapes.paint(Color(look[0]), 0.35 if "helm" in look[3] else 0.0)
	var cloth := Shapes.paint(Color(look[1]))
	scale *= 0.92 * look[2]
	_weapon.emission_enabled = true
	_hands.emission_enabled = true
	for joint in JOINTS:
		_joints[joint] = Node3D.new()
		_joints[joint].name = joint
		_joints[joint].position = JOINTS[joint][1]
		_joints[JOINTS[joint][0]].add_child(_joints[joint])
	_build_body(skin, cloth)
	for item: String in look[3]:
		_wear(item, skin, cloth)
		_hold(item, cloth)
	_flash.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	for part: MeshInstance3D in find_children("*", "MeshInstance3D", true, false):
		part.material_overlay = _flash


func flash() -> void:
	create_tween().tween_property(_flash, "albedo_color:a", 0.0, 0.15).from(0.45)


func _build_body(skin: Material, cloth: Material) -> void:
	var leather := Shapes.paint(Color("33261e"))
	Shapes.taper(_joints.hips, Vector3(0.17, 0.3, 0.24), Vector3(0, -0.07, 0), cloth).scale.z = 0.8
	Shapes.taper(_joints.hips, Vector3(0.18, 0.07, 0.18), Vector3(0, 0.08, 0), leather).scale.z = 0.8
	Shapes.taper(_joints.torso, Vector3(0.25, 0.5, 0.16), Vector3(0, 0.26, 0), cloth).scale.z = 0.68
	Shapes.ball(_joints.head, 0.135, Vector3(0, 0.11, 0), skin)
	for side: String in ["r", "l"]:
		var eye := Vector3(0.05 if side == "r" else -0.05, 0.13, -0.118)
		Shapes.ball(_joints.head, 0.02, eye, leather)
		Shapes.ball(_joints["arm_" + side], 0.105, Vector3.ZERO, skin)
		_limb("arm_" + side, Vector3(0.07, 0.29, 0.055), skin)
		_limb("elbow_" + side, Vector3(0.06, 0.27, 0.048), skin)
		Shapes.ball(_joints["elbow_" + side], 0.065, Vector3(0, -0.29, 0), _hands)
		_limb("leg_" + side, Vector3(0.1, 0.43, 0.075), leather)
		_limb("knee_" + side, Vector3(0.08, 0.42, 0.055), skin)
		var foot := Vector3(0, -0.42, -0.05)
		Shapes.box(_joints["knee_" + side], Vector3(0.12, 0.09, 0.26), foot, leather)


func _limb(joint: String, size: Vector3, material: Material) -> void:
	Shapes.ball(_joints[joint], size.x, Vector3.ZERO, material)
	Shapes.taper(_joints[joint], size, Vector3(0, -size.y / 2, 0), material)


func _wear(item: String, skin: Material, cloth: Material) -> void:
	var head := _joints.head
	var dark := Shapes.paint(Color("17130f"))
	match item:
		"helm":
			Shapes.taper(head, Vector3(0.135, 0.24, 0.15), Vector3(0, 0.1, 0), skin)
			Shapes.ball(head, 0.135, Vector3(0, 0.2, 0), skin)
			Shapes.box(head, Vector3(0.19, 0.03, 0.06), Vector3(0, 0.14, -0.12), dark)
			Shapes.ball(head, 0.14, Vector3(0, 0.33, 0.06), cloth).scale = Vector3(0.25, 0.7, 1.3)
		"ears":
			head.scale *= 1.3
			for side: float in [-1, 1]:
				var at := Vector3(side * 0.2, 0.17, 0.02)
				Shapes.taper(head, Vector3(0, 0.24, 0.05), at, skin).rotation.z = -side * 1.2
			Shapes.taper(head, Vector3(0, 0.14, 0.035), Vector3(0, 0.08, -0.17), skin).rotation.x = -1.8
		"hat":
			Shapes.taper(head, Vector3(0, 0.16, 0.33), Vector3(0, 0.26, 0), Shapes.paint(Color("b59a5a")))
		"hair":
			Shapes.ball(head, 0.135, Vector3(0, 0.15, 0.03), dark)
			Shapes.ball(head, 0.09, Vector3(0, 0.02, -0.07), dark)
		"cape":
			var cape := Shapes.box(_joints.torso, Vector3(0.42, 0.8, 0.025), Vector3(0, 0.1, 0.24), cloth)
			cape.rotation.x = -0.2


func _hold(item: String, cloth: Material) -> void:
	var hand := _joints.hand_r
	var left := _joints.elbow_l
	var wood := Shapes.paint(Color("5e3f24"))
	var brass := Shapes.paint(Color("c9a145"), 0.4)
	match item:
		"sword":
			Shapes.box(hand, Vector3(0.02, 0.075, 0.9), Vector3(0, 0, -0.54), _weapon)
			Shapes.box(hand, Vector3(0.04, 0.24, 0.04), Vector3(0, 0, -0.09), brass)
		"spear":
			Shapes.taper(hand, Vector3(0.022, 1.5, 0.022), Vector3(0, 0, -0.25), wood).rotation.x = PI / 2
			Shapes.taper(hand, Vector3(0.07, 0.4, 0), Vector3(0, 0, -1.15), _weapon).rotation.x = PI / 2
		"club":
			_weapon.albedo_color = wood.albedo_color
			Shapes.taper(hand, Vector3(0.03, 0.85, 0.09), Vector3(0, 0, -0.36), _weapon).rotation.x = PI / 2
		"bow":
			for side: float in [-1, 1]:
				var at := Vector3(0, -0.2, side * 0.28)
				Shapes.box(left, Vector3(0.03, 0.035, 0.62), at, _weapon).rotation.x = -side * 0.35
		"shield":
			Shapes.taper(left, Vector3(0.31, 0.04, 0.31), Vector3(0, -0.35, 0), brass)
			Shapes.taper(left, Vector3(0.28, 0.06, 0.27), Vector3(0, -0.35, 0), cloth)
			Shapes.ball(left, 0.07, Vector3(0, -0.37, 0), brass)
		"tower":
			Shapes.box(left, Vector3(0.66, 0.04, 1.16), Vector3(0, -0.36, 0.1), _weapon)
			Shapes.box(left, Vector3(0.56, 0.07, 1.06), Vector3(0, -0.36, 0.1), cloth)
