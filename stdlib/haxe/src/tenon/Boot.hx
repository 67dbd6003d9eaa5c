package tenon;

import haxe.Exception;
import haxe.ValueException;
import tenon.natives.Objects;
import tenon.natives.Text;

/** What the exporter has a program call, for the parts of Haxe that the typed tree has no node for. **/
@:keep
@:access(haxe.Exception)
class Boot {
	/** The objects that `string` is in the middle of. It gives "..." for one that contains itself. **/
	static var printing:Null<Array<Dynamic>>;

	public static function type(name:String):Dynamic
		return TypeValue.named(name);

	/** A call of a function without a result gives undefined, which Haxe does not have. **/
	public static function defined(value:Dynamic):Dynamic
		return Objects.test(value) || value == false ? value : null;

	public static inline function isVariant(value:Dynamic):Bool
		return untyped __is__(value, "enum");

	public static function constructorOf(variant:Dynamic):String {
		final path:String = Objects.className(variant);
		return path.substr(path.lastIndexOf(".") + 1);
	}

	public static inline function isFunction(value:Dynamic):Bool
		return Objects.isFunction(value) || value is VarArgs;

	public static function isOfType(value:Dynamic, type:Dynamic):Bool {
		if (value == null || !(type is TypeValue))
			return false;
		final wanted:TypeValue = type;
		if (wanted.kind != "core") {
			final own:Null<TypeValue> = TypeValue.of(value);
			return own != null && own.supertypes.contains(wanted);
		}
		return switch wanted.name {
			case "Int": value is Int;
			case "Float": value is Float;
			case "Bool": value is Bool;
			case "Class": value is TypeValue && ((value : TypeValue).kind == "class" || (value : TypeValue).kind == "interface");
			case "Enum": value is TypeValue && (value : TypeValue).kind == "enum";
			case name: name == "Dynamic";
		}
	}

	public static function checkedCast(value:Dynamic, type:TypeValue):Dynamic
		return value == null || isOfType(value, type) ? value : throw cannotCast(value, type.name);

	public static function cannotCast(value:Dynamic, to:String):String
		return "Cannot cast " + describe(value) + " to " + to + ".";

	/** A few words on a value, for a message. **/
	public static function describe(value:Dynamic):String {
		final type:Null<TypeValue> = TypeValue.of(value);
		return type != null ? "a value of " + type.name : value is Structure ? "a structure" : string(value);
	}

	public static function wrap(thrown:Dynamic):Exception
		return Exception.caught(thrown);

	public static function unwrap(thrown:Dynamic):Dynamic
		return thrown is ValueException ? (thrown : ValueException).value : thrown;

	public static function compareStrings(a:String, b:String):Int
		return Text.compare(a == null ? "null" : a, b == null ? "null" : b);

	public static function getIndex(object:Dynamic, index:Dynamic):Dynamic {
		if (object is Array && index is Int)
			return (object : Array<Dynamic>)[index];
		// That is how haxe.Serializer reads a variant, on a target that it does not know.
		if (isVariant(object)) {
			final head:Array<Dynamic> = [constructorOf(object), untyped __enum_index__(object)];
			return getIndex(head.concat(Objects.values(object)), index);
		}
		final name:String = string(index);
		return Objects.has(object, name) ? Objects.get(object, name, null) : Hooks.get(object, name);
	}

	public static function setIndex(object:Dynamic, index:Dynamic, value:Dynamic):Dynamic {
		if (object is Array && index is Int)
			(object : Array<Dynamic>)[index] = value;
		else
			setField(object, string(index), value);
		return value;
	}

	public static function setField(object:Dynamic, name:String, value:Dynamic):Void {
		if (object is Structure)
			Structure.set(object, name, value);
		else if (!Objects.set(object, name, value))
			Hooks.set(object, name, value);
	}

	public static function referTo(object:Dynamic, index:Dynamic):Element
		return new Element(object, index);

	public static function setLength(array:Array<Dynamic>, length:Int):Int {
		array.resize(length);
		return length;
	}

	public static function string(value:Dynamic):String
		return value is String ? value : value is Int ? Text.fromInt(value) : value is Float ? Objects.formatFloat(value) : stringOfOther(value);

	static function stringOfOther(value:Dynamic):String {
		if (defined(value) == null)
			return "null";
		if (value is Bool)
			return value ? "true" : "false";
		if (untyped __is__(value, "i64"))
			return Objects.formatLong(value);
		if (value is TypeValue)
			return (value : TypeValue).name;
		if (isFunction(value))
			return "<function>";
		if (printing == null)
			printing = [];
		if (printing.contains(value))
			return "...";
		printing.push(value);
		try {
			final text:String = stringOfObject(value);
			printing.remove(value);
			return text == null ? "null" : text;
		} catch (e:Dynamic) {
			printing.remove(value);
			throw e;
		}
	}

	static function stringOfObject(value:Dynamic):String {
		if (isVariant(value)) {
			final parameters:Array<Dynamic> = Objects.values(value);
			return constructorOf(value) + (parameters.length == 0 ? "" : "(" + parameters.join(",") + ")");
		}
		if (isFunction(Objects.get(value, "toString", null)))
			return string(value.toString());
		if (value is Structure)
			return "{" + [for (field in Structure.names(value)) field + ": " + string(getIndex(value, field))].join(", ") + "}";
		final name:Null<String> = Objects.className(value);
		return name == null ? "<native>" : name;
	}
}
