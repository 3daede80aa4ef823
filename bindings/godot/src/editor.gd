@tool
extends RefCounted
## Gives the editor an importer and an exporter for YAML, and has the project checked when a file changes.

const EXTENSIONS: PackedStringArray = ["yaml", "yml"]

var _plugin: EditorPlugin
var _importer := Importer.new()
var _exporter := Exporter.new()


func start(plugin: EditorPlugin) -> void:
	_plugin = plugin
	_exporter.plugin = plugin
	plugin.add_import_plugin(_importer)
	plugin.add_export_plugin(_exporter)
	var files := EditorInterface.get_resource_filesystem()
	files.filesystem_changed.connect(_import_missed, CONNECT_ONE_SHOT)
	files.resources_reimported.connect(_check)
	files.filesystem_changed.connect(_check.bind(PackedStringArray()))


func stop() -> void:
	_plugin.remove_import_plugin(_importer)
	_plugin.remove_export_plugin(_exporter)


func _yaml_files() -> PackedStringArray:
	var paths := PackedStringArray()
	var folders: Array[EditorFileSystemDirectory] = [EditorInterface.get_resource_filesystem().get_filesystem()]
	for folder in folders:
		for index in folder.get_subdir_count():
			folders.append(folder.get_subdir(index))
		for file in DirAccess.get_files_at(folder.get_path()):
			if file.get_extension().to_lower() in EXTENSIONS:
				paths.append(folder.get_path().path_join(file))
	return paths


## When a project is first opened, its files are scanned before an extension's plugin can start.
func _import_missed() -> void:
	var files := EditorInterface.get_resource_filesystem()
	var missed := PackedStringArray(Array(_yaml_files()).filter(_is_missed))
	for path in missed:
		files.update_file(path)
	if not missed.is_empty():
		files.reimport_files(missed)


func _is_missed(path: String) -> bool:
	var settings := ConfigFile.new()
	if settings.load(path + ".import") != OK:
		return true
	var is_ours: bool = settings.get_value("remap", "importer", "") == Importer.NAME
	return is_ours and not FileAccess.file_exists(settings.get_value("remap", "path", ""))


func _check(saved: PackedStringArray) -> void:
	_plugin.call("check", _yaml_files(), saved)
	_plugin.get_tree().call_group("_riposte", "update_configuration_warnings")
	_plugin.get_tree().call_group("_riposte", "notify_property_list_changed")


## The imported resource holds only the path. So it is never out of date when an include changes.
class Importer:
	extends EditorImportPlugin

	const NAME := "riposte.content"

	func _get_importer_name() -> String:
		return NAME

	func _get_visible_name() -> String:
		return "Riposte content"

	func _get_recognized_extensions() -> PackedStringArray:
		return EXTENSIONS

	func _get_save_extension() -> String:
		return "res"

	func _get_resource_type() -> String:
		return "RiposteContent"

	# An importer of another addon's, at the usual 1, stays the default for its files.
	func _get_priority() -> float:
		return 0.9

	func _get_import_order() -> int:
		return 0

	func _get_preset_count() -> int:
		return 0

	func _get_import_options(_path: String, _preset: int) -> Array[Dictionary]:
		return []

	func _import(source: String, saved: String, _options: Dictionary, _a: Array[String], _b: Array[String]) -> Error:
		var content := RiposteContent.new()
		content.file = source
		return ResourceSaver.save(content, saved + ".res")


## Packs the text of each exported file and of all that it includes.
class Exporter:
	extends EditorExportPlugin

	var plugin: EditorPlugin
	var _packed: Dictionary[String, bool] = {}

	func _get_name() -> String:
		return "Riposte"

	func _export_end() -> void:
		_packed.clear()

	func _export_file(path: String, type: String, _features: PackedStringArray) -> void:
		if type != "RiposteContent":
			return
		var content: RiposteContent = load(path)
		# Another tool's YAML is packed only if the preset asks for it, as it is without this addon.
		if content.file == path and not plugin.call("is_content", path) and not _is_asked_for(path):
			skip()
			return
		for file in content.get_files():
			if file.begins_with("res://") and not file in _packed and FileAccess.file_exists(file):
				_packed[file] = true
				add_file(file, FileAccess.get_file_as_bytes(file), false)

	func _is_asked_for(path: String) -> bool:
		for filter in get_export_preset().get_include_filter().split(","):
			var pattern := filter.strip_edges()
			if path.matchn(pattern) or path.trim_prefix("res://").matchn(pattern):
				return true
		return false
