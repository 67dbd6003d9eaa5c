package tenon.natives;

import tenon.natives.Os.Stream;

/** The natives for files and directories, by path. **/
extern class Files {
	@:tenon.native("file.open") static function open(path:String, mode:String):Stream;
	@:tenon.native("file.exists") static function exists(path:String):Bool;
	@:tenon.native("file.status") static function status(path:String):Array<Float>;
	@:tenon.native("file.rename") static function rename(from:String, to:String):Void;
	@:tenon.native("file.copy") static function copy(from:String, to:String):Void;
	@:tenon.native("file.remove") static function remove(path:String):Void;
	@:tenon.native("directory.create") static function createDirectory(path:String):Void;
	@:tenon.native("directory.list") static function listDirectory(path:String):Array<String>;
	@:tenon.native("directory.remove") static function removeDirectory(path:String):Void;
}
