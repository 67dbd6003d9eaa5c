import tenon.Boot;
import tenon.Hooks;
import tenon.Structure;
import tenon.TypeValue;
import tenon.natives.Objects;

class Reflect {
	public static function hasField(o:Dynamic, field:String):Bool {
		if (o == null || field == null)
			return false;
		if (o is TypeValue)
			return Objects.getStatic((o : TypeValue).name + "." + field, o) != o;
		return o is Structure ? Structure.has(o, field) : Objects.has(o, field);
	}

	public static function field(o:Dynamic, field:String):Dynamic {
		if (o == null || field == null)
			return null;
		final value:Dynamic = Objects.get(o, field, null);
		return value != null || Objects.has(o, field) ? value : Hooks.get(o, field);
	}

	public static function setField(o:Dynamic, field:String, value:Dynamic):Void
		Boot.setField(o, field, value);

	public static function getProperty(o:Dynamic, field:String):Dynamic
		return hasAccessor(o, field, "g") ? Reflect.field(o, "get_" + field)() : Reflect.field(o, field);

	public static function setProperty(o:Dynamic, field:String, value:Dynamic):Void
		hasAccessor(o, field, "s") ? Reflect.field(o, "set_" + field)(value) : setField(o, field, value);

	static function hasAccessor(o:Dynamic, field:String, flag:String):Bool {
		if (o is Structure || !hasField(o, flag + "et_" + field))
			return false;
		var flags:Null<String> = o is TypeValue ? TypeValue.flagsOf((o : TypeValue).staticMembers, field) : null;
		var type:Null<TypeValue> = TypeValue.of(o);
		while (flags == null && type != null) {
			flags = TypeValue.flagsOf(type.instanceMembers, field);
			type = type.base;
		}
		return flags != null && flags.indexOf(flag) >= 0;
	}

	public static function callMethod(o:Dynamic, func:haxe.Constraints.Function, args:Array<Dynamic>):Dynamic
		return Boot.defined(Objects.apply(func, o, args == null ? [] : args));

	public static function fields(o:Dynamic):Array<String>
		return o is Structure ? Structure.names(o) : o is TypeValue ? Type.getClassFields(o) : Objects.keys(o);

	public static function isFunction(f:Dynamic):Bool
		return Boot.isFunction(f);

	public static function compare<T>(a:T, b:T):Int {
		if (a is String && b is String)
			return Boot.compareStrings(cast a, cast b);
		if (untyped __is__(a, "i64") && __is__(b, "i64"))
			return a == b ? 0 : tenon.natives.Longs.lt(cast a, cast b) ? -1 : 1;
		return a == b ? 0 : a == null || (a : Dynamic) == false || (a : Dynamic) < (b : Dynamic) ? -1 : 1;
	}

	public static function compareMethods(f1:Dynamic, f2:Dynamic):Bool
		return f1 == f2;

	public static function isObject(v:Dynamic):Bool
		return !(v == null || v is Float || v is Bool || Boot.isVariant(v) || Boot.isFunction(v));

	public static function isEnumValue(v:Dynamic):Bool
		return Boot.isVariant(v);

	public static function deleteField(o:Dynamic, field:String):Bool
		return o is Structure && Structure.remove(o, field);

	public static function copy<T>(o:Null<T>):Null<T> {
		if (o == null || o is Structure)
			return o == null ? null : cast Structure.copy(cast o);
		final made:Dynamic = {};
		for (name in fields(o))
			setField(made, name, field(o, name));
		return made;
	}

	@:overload(function(f:Array<Dynamic>->Void):Dynamic {})
	public static function makeVarArgs(f:Array<Dynamic>->Dynamic):Dynamic
		return new tenon.VarArgs(f);
}
