package tenon.exporter;

#if macro
import haxe.macro.Context;
import haxe.macro.Type;

/** An entry of the document's table of types. These come first. **/
enum abstract Erased(Int) from Int to Int {
	final UNIT;
	final BOOL;
	final I32;
	final I64;
	final F64;
	final STRING;
	final ANY;
	final ARRAY;
	final ANY_ENUM;

	public inline function isScalar():Bool
		return this >= (BOOL : Int) && this <= (F64 : Int);

	/** Or an enum. **/
	public inline function isClass():Bool
		return this > (ANY_ENUM : Int);
}

/** Erases Haxe's types to the typed tree's, and notes the classes and enums that are named. **/
class Types {
	public final table:Array<String> = [
		'"Unit"', '"Bool"', '"I32"', '"I64"', '"F64"', '"String"', '"Any"', '{"type":"array"}', '{"type":"enum"}'
	];

	public final classes:Map<String, ClassType> = [];
	public final enums:Map<String, EnumType> = [];

	/** The names of the classes and enums to export, in the order in which they were asked for. **/
	public final needed:Array<String> = [];

	final isNeeded:Map<String, Bool> = [];
	final abstracts:Map<String, AbstractType> = [];
	final known:Map<String, Erased> = [
		"Void" => UNIT, "Bool" => BOOL, "Int" => I32, "tenon.I64" => I64, "Float" => F64, "String" => STRING, "Array" => ARRAY, "EnumValue" => ANY_ENUM
	];

	/** See `noteCast`. **/
	public final twins:Map<String, String>;

	public var foundTwins(default, null):Bool = false;

	public function new(twins:Map<String, String>)
		this.twins = twins;

	/**
		Macros reach a private class by declaring another with the same variables and casting from that.
		Where the program does so, the first class is made to extend its twin.
	**/
	public function noteCast(from:Type, to:Type):Void {
		switch [follow(from), follow(to)] {
			case [TInst(_.toString() => a, _), TInst(_.toString() => b, _)] if (!twins.exists(a) && !twins.exists(b)):
				final layout:Null<String> = recordLayout(classes[a]);
				if (layout != null && layout == recordLayout(classes[b])) {
					twins[a] = b;
					foundTwins = true;
				}
			case _:
		}
	}

	/** Null unless the class is only some variables. **/
	function recordLayout(c:ClassType):Null<String> {
		final fields:Array<ClassField> = c.fields.get();
		final isRecord:Bool = c.superClass == null && fields.length > 0 && fields.filter(field -> field.kind.match(FMethod(_))).length == 0;
		return isRecord ? [for (field in fields) field.name + ":" + erase(field.type)].join(",") : null;
	}

	public function need(name:String):String {
		if (!isNeeded.exists(name)) {
			isNeeded[name] = true;
			needed.push(name);
		}
		return name;
	}

	/** Whether it is a class or an interface that has code. **/
	public function isDefined(name:String):Bool {
		final c:Null<ClassType> = classes[name];
		return c != null && !c.isExtern;
	}

	/** With `nullable` false, `Null<Int>` is as `Int` is. **/
	public function erase(type:Type, nullable:Bool = true):Erased {
		return switch type {
			case TInst(c, _): named(c.toString());
			case TEnum(e, _): named(e.toString());
			case TAbstract(_.toString() => name, params):
				if (known.exists(name)) {
					known[name];
				} else {
					final inner:Null<Type> = underlying(type);
					final erased:Erased = inner == null ? ANY : erase(inner, nullable);
					nullable && name == "Null" && erased.isScalar() ? ANY : erased;
				}
			case TType(_, _) | TLazy(_): erase(Context.follow(type, true), nullable);
			case TMono(_.get() => bound): bound == null ? ANY : erase(bound, nullable);
			case TFun(_, _) | TAnonymous(_) | TDynamic(_): ANY;
		}
	}

	/** Follows typedefs and abstracts, as far as the types that exist at run time. **/
	public function follow(type:Type):Type {
		final followed:Type = Context.follow(type);
		final inner:Null<Type> = followed.match(TAbstract(_, _)) ? underlying(followed) : null;
		return inner == null ? followed : follow(inner);
	}

	public function elementOf(array:Type):Erased {
		return switch follow(array) {
			case TInst(_, [element]): erase(element);
			case _: ANY;
		}
	}

	public function named(name:String):Erased {
		var erased:Null<Erased> = known[name];
		if (erased == null) {
			final isConcrete:Bool = isDefined(name) ? !classes[name].isInterface : enums.exists(name);
			known[name] = erased = isConcrete ? table.push('{"type":"nominal","name":${Output.quote(need(name))}}') - 1 : ANY;
		}
		return erased;
	}

	/** Null for a core type. **/
	function underlying(type:Type):Null<Type> {
		switch type {
			case TAbstract(ref, params):
				final name:String = ref.toString();
				if (name == "Null")
					return params[0];
				if (!abstracts.exists(name))
					abstracts[name] = ref.get();
				final a:AbstractType = abstracts[name];
				if (a.meta.has(":coreType"))
					return null;
				return params.length == 0 ? a.type : Exporter.api("apply_params")(a.params, params, a.type);
			case _:
				return null;
		}
	}
}
#end
