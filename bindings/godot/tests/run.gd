extends SceneTree
## Runs each `test_` function of the scripts that are named after `--`, and prints a line for each.

var _log := ErrorLog.new()


func _initialize() -> void:
	OS.add_logger(_log)
	await process_frame
	for path in OS.get_cmdline_user_args():
		var script: GDScript = load(path)
		if not script or not script.can_instantiate():
			print("FAILED to load ", path)
			continue
		for method in script.get_script_method_list():
			if method.name.begins_with("test_"):
				await _run(script.new(), method.name)
	print("finished")
	quit()


func _run(case: Node, test: String) -> void:
	case.set("errors", _log.errors)
	root.add_child(case)
	await case.call(test)
	var checks: int = case.get("checks")
	case.queue_free()
	await process_frame
	paused = false
	Engine.physics_ticks_per_second = 60
	var has_passed := _log.errors.is_empty() and checks > 0
	print("%s %s" % ["ok" if has_passed else "FAILED", test.trim_prefix("test_").replace("_", " ")])
	for error in _log.errors:
		print("    ", error)
	_log.errors.clear()


## A failed check, a script's error and an error of the addon's that a test does not expect all end up here.
class ErrorLog:
	extends Logger

	var errors: Array[String] = []

	func _log_error(
		_function: String,
		file: String,
		line: int,
		code: String,
		rationale: String,
		_notify: bool,
		_type: int,
		traces: Array[ScriptBacktrace]
	) -> void:
		var place := "%s:%d" % [file, line]
		for trace in traces:
			if trace.get_frame_count() > 1:
				place = "%s:%d" % [trace.get_frame_file(1), trace.get_frame_line(1)]
		errors.append("%s%s (%s)" % [code, rationale, place])
