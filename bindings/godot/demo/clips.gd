class_name Clips
## Makes a clip for each state and each move, timed by the move's own frame data.

const WARNING := Color(2.2, 1.3, 0.25)
const UNBLOCKABLE := Color(3.0, 0.12, 0.05)
## The seconds between poses, and the poses. One that ends as it begins is a loop.
const STATES: Dictionary[String, Array] = {
	"idle": [0.9, "stance", "breath", "stance"],
	"walk": [0.26, "step_l", "step_r", "step_l"],
	"guard": [1.0, "guard"],
	"parry": [0.2, "parry", "parry", "stance"],
	"hitstun": [0.6, "reel", "breath"],
	"airborne": [1.0, "tossed"],
	"dead": [0.25, "reel", "tossed", "lying"],
}
## The pose of the windup, the pose of the blow, and the moves that use them. Any other move cuts to and fro.
const STYLES: Array[Array] = [
	["back_left", "cut_right", ["slash_2", "air_3", "backswing", "club_2", "answer"]],
	["raised", "chopped", ["slash_3", "cleave", "club_1", "finisher", "slam", "hurl"]],
	["drawn_back", "thrust", ["jab_1", "jab_2", "poke_dash", "piercing_thrust"]],
	["drawn_back", "thrust", ["leaping_stab", "running_stab"]],
	["low", "risen", ["launcher"]],
	["low", "low", ["low_sweep"]],
	["coiled", "bash", ["shield_bash", "shield_charge", "butt_strike"]],
	["knee_up", "kick", ["kick", "boot"]],
	["knee_up", "guard", ["stamp", "jump"]],
	["spread", "clutch", ["grab", "seize"]],
	["aim", "aim", ["arrow"]],
	["drink", "drink", ["drink"]],
	["tuck", "tuck", ["roll", "tumble", "air_roll", "vault", "wrench_free"]],
	["reel", "reel", ["held", "seized", "splat"]],
	["lying", "lying", ["lie", "floored", "rise_again"]],
	["tuck", "stance", ["get_up"]],
]
## Whole turns of the hips during a move.
const SPINS: Dictionary[String, Vector3] = {
	"roll": Vector3(1, 0, 0),
	"air_roll": Vector3(1, 0, 0),
	"vault": Vector3(1, 0, 0),
	"tumble": Vector3(-1, 0, 0),
	"low_sweep": Vector3(0, 2, 0),
}


static func library(frame_data: Array[Dictionary]) -> AnimationLibrary:
	var clips := AnimationLibrary.new()
	for state in STATES:
		var poses := STATES[state].slice(1)
		var clip := _blank(STATES[state][0] * maxi(poses.size() - 1, 1))
		clip.loop_mode = Animation.LOOP_LINEAR if poses[0] == poses[-1] else Animation.LOOP_NONE
		for index in poses.size():
			_key(clip, index * STATES[state][0], poses[index])
		clips.add_animation(state, clip)
	for row in frame_data:
		if row.get("hit", 1) == 1:
			var end: float = (row.startup - 1 + row.active + row.recovery) / 60.0
			clips.add_animation(row.move, _blank(end))
			_key(clips.get_animation(row.move), end, "stance")
		_key_hit(clips.get_animation(row.move), row)
	return clips


static func _key_hit(clip: Animation, row: Dictionary) -> void:
	var style := ["back_right", "cut_left"] if row.get("hit", 1) % 2 else ["back_left", "cut_right"]
	for known in STYLES:
		if row.move in known[2]:
			style = known
	var strikes: float = (row.startup - 1) / 60.0
	var ends: float = strikes + row.active / 60.0
	var spin: Vector3 = SPINS.get(row.move, Vector3.ZERO) * 360
	if row.on_hit == null:
		_key(clip, 0.0, style[0])
		_key(clip, strikes * 0.85, style[1], Color.BLACK, spin)
		_key(clip, strikes * 0.85 + 0.001, style[1])
		return
	# The windup is reached early and held, so that there is time to read it.
	var begins := maxf(strikes - 0.25, 0.0) if row.get("hit", 1) > 1 else 0.0
	var tell := UNBLOCKABLE if row.on_block == null else WARNING
	_key(clip, lerpf(begins, strikes, 0.3), style[0], tell * 0.2)
	_key(clip, lerpf(begins, strikes, 0.85), style[0], tell)
	_key(clip, strikes, style[1], tell)
	_key(clip, ends, style[1], tell * 0.3, spin)
	_key(clip, ends + 0.001, style[1])
	if row.recovery < 40:
		_key(clip, ends + row.recovery / 60.0 * 0.45, style[1])


## Its tracks are the tell, the hips' place, and then each joint.
static func _blank(seconds: float) -> Animation:
	var clip := Animation.new()
	clip.length = seconds
	var paths: Array[String] = [".:tell", "hips:position"]
	for joint in Figure.JOINTS:
		paths.append(Figure.path_of(joint) + ":rotation_degrees")
	for path in paths:
		clip.track_set_path(clip.add_track(Animation.TYPE_VALUE), path)
	_key(clip, 0.0, "stance")
	return clip


static func _key(clip: Animation, time: float, pose_name: String, tell := Color.BLACK, spin := Vector3.ZERO) -> void:
	var pose := Poses.ALL[pose_name].merged(Poses.ALL.stance)
	var values := [tell, Figure.JOINTS.hips[1] + pose.shift]
	for joint in Figure.JOINTS:
		values.append(pose.get(joint, Vector3.ZERO) + (spin if joint == "hips" else Vector3.ZERO))
	for track in values.size():
		clip.track_insert_key(track, time, values[track])
