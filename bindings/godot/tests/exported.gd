extends "case.gd"
## Runs from an exported pack, with none of the project's files beside it.


func test_includes_work_in_an_exported_pack() -> void:
	third_hit()
	same(await checksum_at(150), OS.get_environment("RIPOSTE_CHECKSUM"))


func test_an_include_that_godot_ignores_is_packed_and_other_tools_yaml_only_on_request() -> void:
	same((load("res://whole.yaml") as RiposteContent).get_characters(), PackedStringArray(["orc"]))
	same([FileAccess.file_exists("res://deploy.yml"), FileAccess.file_exists("res://story.yaml")], [false, true])
