package haxe;

import tenon.Structure;
import tenon.natives.JsonText;

/** The natives take plain data. Std's parser and printer take the rest, and word the errors. **/
class Json {
	public static function parse(text:String):Dynamic {
		final sample:Dynamic = Structure.create();
		final value:Dynamic = JsonText.parse(text, sample, Reflect.setField);
		return value != sample ? value : haxe.format.JsonParser.parse(text);
	}

	public static function stringify(value:Dynamic, ?replacer:(key:Dynamic, value:Dynamic) -> Dynamic, ?space:String):String {
		final text:Null<String> = replacer == null ? JsonText.print(value, Structure.create(), space) : null;
		return text != null ? text : Printer.run(value, replacer, space);
	}
}

private class Printer extends haxe.format.JsonPrinter {
	static inline final MAX_DEPTH:Int = 2000;

	public static function run(value:Dynamic, replacer:(key:Dynamic, value:Dynamic) -> Dynamic, space:Null<String>):String {
		final printer:Printer = new Printer(replacer, space);
		printer.write("", value);
		return printer.buf.toString();
	}

	override function write(k:Dynamic, v:Dynamic):Void {
		if (nind > MAX_DEPTH)
			throw 'The value contains itself, or is nested more than $MAX_DEPTH deep.';
		super.write(k, v);
	}

	// Std's leaves most control characters as they are, which JSON forbids.
	override function quote(s:String):Void {
		buf.add(JsonText.print(s, null, null));
	}
}
