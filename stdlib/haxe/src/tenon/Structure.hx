package tenon;

import tenon.natives.Objects;
import tenon.natives.Table;

/**
	The class of anonymous structures. Their fields are the runtime's properties, as far as it will
	take them: a structure that serves as a large dictionary keeps the rest in a table.

	It has no instance methods, since a program would find them as fields.
**/
@:keep
@:tenon.open
@:tenon.hidden
class Structure {
	var rest:Null<Table>;

	public static function create():Dynamic
		return {};

	/** A field that is no property. **/
	public static inline function getRest(o:Structure, name:String):Dynamic
		return o.rest == null ? null : Table.get(o.rest, name);

	public static function has(o:Structure, name:String):Bool
		return Objects.has(o, name) || (o.rest != null && Table.has(o.rest, name));

	public static function set(o:Structure, name:String, value:Dynamic):Void {
		if ((o.rest == null || Objects.has(o, name)) && Objects.set(o, name, value))
			return;
		if (o.rest == null)
			o.rest = Table.create(false);
		Table.set(o.rest, name, value);
	}

	// An assignment that spells out the name makes a property, which then hides the table's entry.
	public static function remove(o:Structure, name:String):Bool {
		final wasInTable:Bool = o.rest != null && Table.remove(o.rest, name);
		if (!Objects.has(o, name))
			return wasInTable;
		if (!Objects.delete(o, name)) {
			moveToTable(o);
			Table.remove(o.rest, name);
		}
		return true;
	}

	static function moveToTable(o:Structure):Void {
		final table:Table = Table.create(false);
		for (name in names(o))
			Table.set(table, name, Objects.get(o, name, getRest(o, name)));
		final own:Array<String> = Objects.keys(o);
		while (own.length > 0)
			Objects.delete(o, own.pop());
		o.rest = table;
	}

	public static function names(o:Structure):Array<String> {
		final own:Array<String> = Objects.keys(o);
		if (o.rest != null) {
			for (name in (Table.keys(o.rest) : Array<String>)) {
				if (!Objects.has(o, name))
					own.push(name);
			}
		}
		return own;
	}

	public static function copy(o:Structure):Structure {
		final made:Structure = Objects.copy(o);
		if (o.rest != null)
			made.rest = Table.copy(o.rest);
		return made;
	}
}
