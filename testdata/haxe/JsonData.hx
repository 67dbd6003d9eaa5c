import haxe.DynamicAccess;
import haxe.Json;
import haxe.format.JsonPrinter;

class JsonData {
	static function again(text:String):Void
		Sys.println(try Json.stringify(Json.parse(text)) catch (message:String) message);

	static function parsing():Void {
		again(' {"a" : [1, -2.50, true, null, {}], "b": {"c": []}, "": "é"} '); // out: {"a":[1,-2.5,true,null,{}],"b":{"c":[]},"":"é"}
		again('[{"x":1,"y":2},{"x":3,"y":4},{"y":5,"x":6},{"x":7,"x":8},{"x":9,"x":0}]'); // out: [{"x":1,"y":2},{"x":3,"y":4},{"y":5,"x":6},{"x":8},{"x":0}]
		again('[2147483648, -2147483648, 1e21, 1.5E-7, 0.000001, 0.1, 123456789012345678, 1e999]');
		// out: [2147483648,-2147483648,1e+21,1.5e-7,0.000001,0.1,123456789012345680,null]
		again('{"\\u00e9Ω": "\\ud83d\\ude00\\u0001\\u0000\\b\\/\\"\\\\\\n"}'); // out: {"éΩ":"😀\u0001\u0000\b/\"\\\n"}
		Sys.println(Json.parse('"\\udc00"').charCodeAt(0)); // out: 56320
		Sys.println(Json.parse('["\\u00e9"]')[0] == "é" && Reflect.field(Json.parse('{"é":1}'), "é") == 1); // out: true

		again('[1,]'); // out: Invalid char 93 at position 3
		again('{"a":1} x'); // out: Invalid char 120 at position 8
		again('"open'); // out: Unclosed string

		final typed:{counts:Array<Int>, scale:Float} = Json.parse('{"counts": [1, 2], "scale": 2}');
		typed.counts.push(3);
		Sys.println(typed.counts[1] * typed.scale + typed.counts.length); // out: 7
	}

	static function printing():Void {
		final plain:Dynamic = {list: [1.5, Math.NaN], flags: [true], none: [], inner: {text: "a" + "Ω"}};
		Sys.println(Json.stringify(plain)); // out: {"list":[1.5,null],"flags":[true],"none":[],"inner":{"text":"aΩ"}}
		Sys.println([for (space in ["", "\t", "→ "]) Json.stringify(plain, space) == JsonPrinter.print(plain, space)]); // out: [true,true,true]
		Sys.println(Json.stringify({f: printing, map: ["k" => "\x01"], option: haxe.ds.Option.None, point: new Point()}));
		// out: {"map":{"k":"\u0001"},"option":1,"point":{"x":3}}
		Sys.println(Json.stringify({n: 1}, (key:Dynamic, value:Dynamic) -> key == "n" ? ([value] : Dynamic) : value)); // out: {"n":[1]}
	}

	static function extremes():Void {
		final wide:String = "{" + [for (i in 0...300) '"key$i":$i'].join(",") + "}";
		final table:DynamicAccess<Int> = Json.parse(wide);
		Sys.println('${table.keys().length} ${table["key299"]} ${Json.stringify(table) == wide}'); // out: 300 299 true

		final deep:String = StringTools.lpad("", "[", 200) + StringTools.lpad("", "]", 200);
		Sys.println(Json.stringify(Json.parse(deep)) == deep); // out: true

		final cycle:Array<Dynamic> = [];
		cycle.push(cycle);
		Sys.println(try Json.stringify(cycle) catch (_:Dynamic) "refused"); // out: refused
	}

	static function main():Void {
		parsing();
		printing();
		extremes();
	}
}

@:keep private class Point {
	final x:Int = 3;

	public function new() {}
}
