package tenon;

import tenon.natives.Objects;

/** What the engines call when a dynamic op has no built-in meaning. docs/ir.md lists the hooks. **/
@:keep
class Hooks {
	// In arithmetic null counts as zero, and any other operand that is no number fails its cast.
	static function add(a:Dynamic, b:Dynamic):Dynamic
		return a is String || b is String || (a == null && b == null) ? Boot.string(a) + Boot.string(b) : (number(a) + number(b) : Dynamic);

	static function sub(a:Dynamic, b:Dynamic):Dynamic
		return number(a) - number(b);

	static function mul(a:Dynamic, b:Dynamic):Dynamic
		return number(a) * number(b);

	static function div(a:Dynamic, b:Dynamic):Dynamic
		return number(a) / number(b);

	static function rem(a:Dynamic, b:Dynamic):Dynamic
		return number(a) % number(b);

	static function neg(a:Dynamic):Dynamic
		return -number(a);

	static function number(value:Dynamic):Float
		return value;

	// Only numbers and strings have an order.
	static function lt(a:Dynamic, b:Dynamic):Bool
		return a is String && b is String && Boot.compareStrings(a, b) < 0;

	static function le(a:Dynamic, b:Dynamic):Bool
		return a is String && b is String && Boot.compareStrings(a, b) <= 0;

	static function gt(a:Dynamic, b:Dynamic):Bool
		return lt(b, a);

	static function ge(a:Dynamic, b:Dynamic):Bool
		return le(b, a);

	public static function get(object:Dynamic, name:String):Dynamic {
		if (object is Structure)
			return Structure.getRest(object, name);
		if (name == "length" && object is Array)
			return (object : Array<Dynamic>).length;
		if (name == "length" && object is String)
			return (object : String).length;
		if (object is TypeValue)
			return Objects.getStatic((object : TypeValue).name + "." + name, null);
		if (object is Element)
			return Boot.getIndex((object : Element).object, (object : Element).index);
		if (object == null)
			throw 'Null access: cannot read the field "$name".';
		return null;
	}

	public static function set(object:Dynamic, name:String, value:Dynamic):Void {
		if (object is Element)
			Boot.setIndex((object : Element).object, (object : Element).index, value);
		else if (name == "length" && object is Array)
			Boot.setLength(object, value);
		else if (!(object is TypeValue && Objects.setStatic((object : TypeValue).name + "." + name, value)))
			throw 'Cannot set the field "$name" of ${Boot.describe(object)}.';
	}

	static function call(callee:Dynamic, receiver:Dynamic, arguments:Array<Dynamic>):Dynamic
		return callee is VarArgs ? (callee : VarArgs).target(arguments) : throw 'Cannot call ${Boot.describe(callee)}.';

	/** Arguments that are missing are null, and those left over are dropped. **/
	static function arity(callee:Dynamic, receiver:Dynamic, arguments:Array<Dynamic>, wanted:Int):Dynamic {
		arguments.resize(wanted);
		return Objects.apply(callee, receiver, arguments);
	}

	/** The hook `cast`. Null is zero or false, and a Float is truncated. **/
	static function convert(value:Dynamic, type:String):Dynamic {
		if (Boot.defined(value) == null) {
			return switch type {
				case "bool": false;
				case "i32" | "f64": 0;
				case "i64": tenon.natives.Longs.ofInt(0);
				case _: null;
			}
		}
		if (type == "i32" && value is Float)
			return Std.int(value);
		throw Boot.cannotCast(value, switch type {
			case "bool": "Bool";
			case "i32": "Int";
			case "i64": "haxe.Int64";
			case "f64": "Float";
			case "string": "String";
			case "array": "Array";
			case "enum": "EnumValue";
			case name: name;
		});
	}

	static function report(exception:Dynamic):String
		return "Uncaught exception: " + Boot.string(exception);
}
