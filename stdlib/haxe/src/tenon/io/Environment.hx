package tenon.io;

import tenon.natives.Os;

/** What `Sys.environment` calls. **/
class Environment {
	public static function variables():Map<String, String> {
		return [for (name in Os.variableNames()) name => Os.getVariable(name)];
	}
}
