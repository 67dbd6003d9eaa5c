package tenon.exporter;

#if macro
import haxe.macro.Context;
import haxe.macro.Expr.Position;

/** The JSON text, and its table of files. **/
class Output {
	static final SPECIAL:EReg = ~/[\x00-\x1f"\\]/g;

	public final text:StringBuf = new StringBuf();
	public final files:Array<String> = [];

	final fileIndices:Map<String, Int> = [];
	final library:String = rootOf("tenon/Boot.hx");
	final std:String = rootOf("StdTypes.hx");
	final toRange:Position->Dynamic = Exporter.api("position_to_range");

	public function new() {}

	/** The class path that has this file. **/
	public static function rootOf(file:String):String
		return Context.resolvePath(file).substr(0, -file.length);

	public static function quote(s:String):String
		return '"' + (SPECIAL.match(s) ? SPECIAL.map(s, escape) : s) + '"';

	static function escape(match:EReg):String {
		final code:Int = match.matched(0).charCodeAt(0);
		return "\\u00" + (code >> 4) + "0123456789abcdef".charAt(code & 15);
	}

	/**
		The key `"at"`, after a comma. Tenon's own library has no positions, so that it stays out of
		stack traces.
	**/
	public function at(pos:Position):String {
		final location:Dynamic = toRange(pos);
		final file:Int = fileIndex(location.file);
		final start:Dynamic = location.range.start;
		return file < 0 || start.line < 1 ? "" : ',"at":[$file,${start.line},${start.character}]';
	}

	function fileIndex(path:String):Int {
		var index:Null<Int> = fileIndices[path];
		if (index == null) {
			final name:String = path.indexOf(std) == 0 ? "std/" + path.substr(std.length) : path.indexOf("./") == 0 ? path.substr(2) : path;
			fileIndices[path] = index = path.indexOf(library) == 0 || path == "?" ? -1 : files.push(quote(name)) - 1;
		}
		return index;
	}
}
#end
