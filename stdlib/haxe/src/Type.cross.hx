import tenon.Boot;
import tenon.Structure;
import tenon.TypeValue;
import tenon.natives.Objects;

enum ValueType {
	TNull;
	TInt;
	TFloat;
	TBool;
	TObject;
	TFunction;
	TClass(c:Class<Dynamic>);
	TEnum(e:Enum<Dynamic>);
	TUnknown;
}

class Type {
	public static function getClass<T>(o:T):Class<T>
		return Boot.isVariant(o) ? null : cast TypeValue.of(o);

	public static function getEnum(o:EnumValue):Enum<Dynamic>
		return cast TypeValue.of(o);

	public static function getSuperClass(c:Class<Dynamic>):Class<Dynamic>
		return cast valueOf(c).base;

	public static function getClassName(c:Class<Dynamic>):String
		return c == null ? null : valueOf(c).name;

	public static function getEnumName(e:Enum<Dynamic>):String
		return e == null ? null : valueOf(e).name;

	public static function resolveClass(name:String):Class<Dynamic> {
		final type:Dynamic = TypeValue.find(name);
		return Boot.isOfType(type, Class) ? type : null;
	}

	public static function resolveEnum(name:String):Enum<Dynamic> {
		final type:Dynamic = TypeValue.find(name);
		return Boot.isOfType(type, Enum) ? type : null;
	}

	public static function createInstance<T>(cl:Class<T>, args:Array<Dynamic>):T {
		var type:Null<TypeValue> = valueOf(cl);
		if (type.name == "String")
			return args[0];
		final instance:T = createEmptyInstance(cl);
		while (type != null) {
			final constructor:Dynamic = Objects.getStatic("method " + type.name + ".new", null);
			if (constructor != null) {
				Objects.apply(constructor, null, ([instance] : Array<Dynamic>).concat(args == null ? [] : args));
				break;
			}
			type = type.base;
		}
		return instance;
	}

	public static function createEmptyInstance<T>(cl:Class<T>):T {
		var type:Null<TypeValue> = valueOf(cl);
		final instance:Dynamic = type.name == "Array" ? ([] : Array<Dynamic>) : type.name == "String" ? ("" : Dynamic) : Objects.instantiate(type.name);
		if (instance == null || type.kind != "class")
			throw 'Cannot make an instance of ${type.name}.';
		while (type != null) {
			for (member in type.instanceMembers) {
				if (member.charAt(0) == "d")
					Objects.set(instance, member.substr(2), Objects.get(instance, member.substr(2) + " (default)", null));
			}
			type = type.base;
		}
		return instance;
	}

	public static function createEnum<T>(e:Enum<T>, constr:String, ?params:Array<Dynamic>):T {
		final variant:Dynamic = Reflect.field(e, constr);
		final hasParams:Bool = params != null && params.length > 0;
		if (Boot.isVariant(variant))
			return hasParams ? throw 'The constructor $constr takes no parameters.' : variant;
		if (!Objects.isFunction(variant))
			throw '${getEnumName(e)} has no constructor $constr.';
		return params == null ? throw 'The constructor $constr needs parameters.' : Objects.apply(variant, null, params);
	}

	public static function createEnumIndex<T>(e:Enum<T>, index:Int, ?params:Array<Dynamic>):T {
		final member:Null<String> = valueOf(e).staticMembers[index];
		return member == null ? throw '${getEnumName(e)} has no constructor with the index $index.' : createEnum(e, member.substr(1), params);
	}

	public static function getInstanceFields(c:Class<Dynamic>):Array<String> {
		final own:Array<String> = names(valueOf(c).instanceMembers);
		return valueOf(c).base == null ? own : own.concat(getInstanceFields(getSuperClass(c)).filter(name -> !own.contains(name)));
	}

	public static function getClassFields(c:Class<Dynamic>):Array<String>
		return names(valueOf(c).staticMembers).filter(name -> name != "__meta__");

	public static function getEnumConstructs(e:Enum<Dynamic>):Array<String>
		return names(valueOf(e).staticMembers);

	public static function typeof(v:Dynamic):ValueType {
		if (v is Structure || v is TypeValue)
			return TObject;
		if (v is Float)
			return v is Int ? TInt : TFloat;
		if (v is Bool || v == null)
			return v == null ? TNull : TBool;
		final type:Dynamic = TypeValue.of(v);
		if (type == null)
			return Boot.isFunction(v) ? TFunction : TUnknown;
		return Boot.isVariant(v) ? TEnum(type) : TClass(type);
	}

	public static function enumEq<T:EnumValue>(a:T, b:T):Bool {
		if (a == b)
			return true;
		if (!Boot.isVariant(a) || !Boot.isVariant(b) || enumIndex(a) != enumIndex(b) || Objects.className(a) != Objects.className(b))
			return false;
		final left:Array<Dynamic> = Objects.values(a);
		final right:Array<Dynamic> = Objects.values(b);
		for (i in 0...left.length) {
			if (!enumEq(left[i], right[i]))
				return false;
		}
		return true;
	}

	public static function enumConstructor(e:EnumValue):String
		return Boot.constructorOf(e);

	public static function enumParameters(e:EnumValue):Array<Dynamic>
		return Objects.values(e);

	public static function enumIndex(e:EnumValue):Int
		return untyped __enum_index__(e);

	public static function allEnums<T>(e:Enum<T>):Array<T>
		return [for (name in getEnumConstructs(e)) Reflect.field(e, name)].filter(variant -> Boot.isVariant(variant));

	static inline function valueOf(type:Dynamic):TypeValue
		return type;

	/** Without the properties that have no storage. **/
	static function names(members:Array<String>):Array<String>
		return [for (member in members) if (member.indexOf("p:") < 0) member.substr(member.indexOf(":") + 1)];
}
