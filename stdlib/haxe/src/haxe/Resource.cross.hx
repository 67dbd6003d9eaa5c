package haxe;

import haxe.io.Bytes;
import tenon.natives.Tables;

class Resource {
	public static function listNames():Array<String> {
		final table:Array<String> = Tables.resources();
		return [for (i in 0...table.length >> 1) table[2 * i]];
	}

	public static function getString(name:String):String {
		final bytes:Null<Bytes> = getBytes(name);
		return bytes == null ? null : bytes.toString();
	}

	public static function getBytes(name:String):Bytes {
		final index:Int = listNames().indexOf(name);
		return index < 0 ? null : Bytes.ofHex(Tables.resources()[2 * index + 1]);
	}
}
