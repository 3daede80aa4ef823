extends Node3D
## Stages one of the shipped encounters. A bot fights it until you press a button.

const COMBATANT := preload("res://combatant.tscn")
const FIGHTS: Array[Dictionary] = [
	{
		"title": "The elite goblin",
		"content": preload("res://trees/elite_goblin.yaml"),
		"encounter": "goblin_duel",
		"player": "knight",
		"moves": ["roll", "cleave", "launcher", "drink"],
		"hint": "It blocks two blows and counters the third. Parry its jab, or launch it.",
	},
	{
		"title": "The sword master",
		"content": preload("res://trees/sword_master.yaml"),
		"encounter": "sword_master_duel",
		"player": "champion",
		"moves": ["tumble", "finisher", "stamp", "jump", "wrench_free", "drink"],
		"hint": "Parry to break its guard, then finish it. Red cannot be blocked.",
	},
	{
		"title": "The pit",
		"content": preload("res://trees/pit_brawl.yaml"),
		"encounter": "pit_brawl",
		"player": "pit_fighter",
		"moves": ["roll", "cleave", "launcher", "boot", "drink"],
		"hint": "They take turns. Boot them into a wall, and roll away from the grab.",
	},
]

## These outlast a reload of the scene.
static var fight_index := 0
static var is_playing := false

var player: Combatant

@onready var world: RiposteWorld = $RiposteWorld
@onready var camera: FollowCamera = $FollowCamera
@onready var effects: Effects = $Effects
@onready var hud: Hud = $CanvasLayer/Hud


func _ready() -> void:
	var fight := FIGHTS[fight_index]
	var content: RiposteContent = fight.content
	var encounter := content.get_encounter(fight.encounter)
	world.content = content
	world.arena = fight.encounter
	world.seed = randi()
	world.reloaded.connect(_make_clips)
	($Level as Level).build(encounter)
	for entrant: Dictionary in encounter.fighters:
		_spawn(entrant, fight)
	_make_clips()
	effects.world = world
	camera.follow(player)
	camera.spring_length += 0.25 * (encounter.fighters.size() - 2)
	hud.begin(world, player, fight, is_playing)
	if is_playing:
		($Controls as Controls).take(player.fighter, camera, fight.moves)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("next_fight"):
		fight_index = (fight_index + 1) % FIGHTS.size()
		get_tree().reload_current_scene()
	elif event.is_action_pressed("restart") or event.is_action_pressed("attack") and not is_playing:
		is_playing = true
		get_tree().reload_current_scene()
	elif event.is_action_pressed("volumes"):
		world.draw_volumes = not world.draw_volumes
	elif event.is_action_pressed("why") and player.fighter.get_target():
		player.fighter.get_target().explain = not player.fighter.get_target().explain
	elif event.is_action_pressed("record") and world.save_recording("user://fight.replay"):
		print("riposte run --replay '%s/fight.replay' --html fight.html" % OS.get_user_data_dir())


func _spawn(entrant: Dictionary, fight: Dictionary) -> void:
	var combatant: Combatant = COMBATANT.instantiate()
	var fighter: RiposteFighter = combatant.get_node("RiposteFighter")
	combatant.name = entrant.name
	combatant.transform = entrant.transform
	fighter.character = entrant.character
	fighter.team = entrant.team
	if entrant.name == "player":
		player = combatant
		if is_playing:
			fighter.character = fight.player
			fighter.control = RiposteFighter.CONTROL_PLAYER
	combatant.impact.connect(effects.spark)
	combatant.impact.connect(camera.shake.unbind(2))
	combatant.remark.connect(effects.say.bind(combatant))
	add_child(combatant)


## The clips follow the frame data, so an edit to a windup shows as soon as the YAML is saved.
func _make_clips() -> void:
	var library := Clips.library(world.content.get_frame_data())
	for fighter in world.get_fighters():
		(fighter.get_parent() as Combatant).set_clips(library)
