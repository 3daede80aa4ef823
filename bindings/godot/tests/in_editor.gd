@tool
extends EditorPlugin
## Asks the editor for what a designer would see.


func _enter_tree() -> void:
	if not OS.has_environment("RIPOSTE_IN_EDITOR"):
		return
	await EditorInterface.get_resource_filesystem().sources_changed
	var body := Node3D.new()
	var fighter := RiposteFighter.new()
	body.add_child(fighter)
	add_child(body)
	_report("with no world, the inspector lists all characters", "archer" in _listed(fighter))
	var world := RiposteWorld.new()
	world.content = load("res://trees/knight.yaml")
	add_child(world)
	_report("the inspector lists the world's characters", _listed(fighter) == "knight,straw_dummy")
	print("finished")
	get_tree().quit()


func _listed(fighter: RiposteFighter) -> String:
	var is_it := func(it: Dictionary) -> bool: return it.name == "character"
	return fighter.get_property_list().filter(is_it)[0].hint_string


func _report(test: String, has_passed: bool) -> void:
	print("ok " if has_passed else "FAILED ", test)
