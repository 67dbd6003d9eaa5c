package tenon;

import tenon.natives.Objects;
import tenon.natives.Table;
import tenon.natives.Tables;

/**
	A type as a value: what `Class<T>` and `Enum<T>` are at run time. Each is made when it is first
	asked for, from its row of the exporter's table:

		name;kind;base;interfaces;instance members;static members

	Lists have commas, and a member is `flags:name`. A program that reads a field of a type finds its
	static member, so this has no instance methods, and its own fields are hidden.
**/
@:keep
@:tenon.hidden
class TypeValue {
	/** By name: a row, or the type that has been made from it. **/
	static var all:Null<Table>;

	/** What `of` has answered, by the runtime's name for the value's class. **/
	static var ofClass:Null<Table>;

	public final name:String;

	/** "class", "interface" or "enum"; or "core" for Int and its like, and for externs. **/
	public final kind:String;

	public final base:Null<TypeValue>;
	public final instanceMembers:Array<String>;
	public final staticMembers:Array<String>;

	/** Itself and all that it extends or implements. **/
	public final supertypes:Array<TypeValue>;

	function new(row:Array<String>) {
		name = row[0];
		kind = row[1];
		base = find(row[2]);
		instanceMembers = list(row[4]);
		staticMembers = list(row[5]);
		supertypes = base == null ? [this] : base.supertypes.concat([this]);
		for (each in list(row[3]))
			supertypes = supertypes.concat(named(each).supertypes);
	}

	static function list(column:String):Array<String>
		return column == "" ? [] : column.split(",");

	public static function find(name:String):Null<TypeValue> {
		if (all == null) {
			all = Table.create(false);
			for (row in Tables.types().split("|"))
				Table.set(all, row.substr(0, row.indexOf(";")), row);
		}
		final found:Dynamic = Table.get(all, name);
		return found is String ? add(found) : found;
	}

	public static function named(name:String):TypeValue {
		final found:Null<TypeValue> = find(name);
		return found != null ? found : add(name + ";core;;;;");
	}

	static function add(row:String):TypeValue {
		final type:TypeValue = new TypeValue(row.split(";"));
		Table.set(all, type.name, type);
		return type;
	}

	/** The class of an instance or the enum of a variant. Null for any other value. **/
	public static function of(value:Dynamic):Null<TypeValue> {
		if (value is String)
			return find("String");
		if (value is Array)
			return find("Array");
		final name:Null<String> = value is Structure || value is TypeValue ? null : Objects.className(value);
		if (name == null)
			return null;
		if (ofClass == null)
			ofClass = Table.create(false);
		var type:Null<TypeValue> = Table.get(ofClass, name);
		if (type == null && !Boot.isFunction(value)) {
			type = find(Boot.isVariant(value) ? name.substr(0, name.lastIndexOf(".")) : name);
			Table.set(ofClass, name, type);
		}
		return type;
	}

	/** The flags of a member in one of the two lists, or null if it is not there. **/
	public static function flagsOf(members:Array<String>, name:String):Null<String> {
		for (member in members) {
			final colon:Int = member.indexOf(":");
			if (member.length - colon - 1 == name.length && member.substr(colon + 1) == name)
				return member.substr(0, colon);
		}
		return null;
	}
}
