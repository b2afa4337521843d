class_name ScreeMaterials
extends RefCounted
## Internal. Keeps the native world's materials equal to the [ScreeMaterial] resources.

const _PLAIN_FIELDS: Array[StringName] = [
	&"blocks", &"affects", &"destroys", &"surface_speed", &"density", &"drag", &"flow"
]
const _OPTIONAL_FIELDS: Array[String] = ["friction", "bounce"]

## What the native world has, by tag. Snapshots share it, so it is replaced, never edited.
var defs: Dictionary[int, Dictionary] = {}

var _native: ScreeNative
var _resources: Dictionary[int, ScreeMaterial] = {}


static func _def_of(material: ScreeMaterial) -> Dictionary:
	var def: Dictionary = {}
	for field: StringName in _PLAIN_FIELDS:
		def[field] = material.get(field)
	for field: String in _OPTIONAL_FIELDS:
		if material.get("overrides_" + field):
			def[StringName(field)] = material.get(field)
	return def


static func _material_of(def: Dictionary) -> ScreeMaterial:
	var material: ScreeMaterial = ScreeMaterial.new()
	for field: StringName in def:
		material.set(field, def[field])
	for field: String in _OPTIONAL_FIELDS:
		material.set("overrides_" + field, def.has(field))
	return material


func attach(native: ScreeNative, its_defs: Dictionary[int, Dictionary]) -> void:
	_native = native
	defs = its_defs
	_watch({})


func apply(resources: Dictionary[int, ScreeMaterial]) -> void:
	if resources != _resources:
		_watch(resources.duplicate())
		_update()


## Gives the world node what the native world has. A resource that differs is replaced and not
## edited, as other scenes may share it.
func copy_into(world: ScreeWorld2D) -> void:
	var resources: Dictionary[int, ScreeMaterial] = {}
	for tag: int in defs:
		var material: ScreeMaterial = world.materials.get(tag)
		var is_same_def: bool = material != null and _def_of(material) == defs[tag]
		resources[tag] = material if is_same_def else _material_of(defs[tag])
	world.materials = resources


func _watch(resources: Dictionary[int, ScreeMaterial]) -> void:
	for material: ScreeMaterial in _resources.values():
		if material and material.changed.is_connected(_update):
			material.changed.disconnect(_update)
	_resources = resources
	for material: ScreeMaterial in _resources.values():
		if material and not material.changed.is_connected(_update):
			material.changed.connect(_update)


func _update() -> void:
	if _native == null:
		return
	var new_defs: Dictionary[int, Dictionary] = {}
	for tag: int in _resources:
		if _resources[tag] == null:
			continue
		var def: Dictionary = _def_of(_resources[tag])
		_native.set_error_prefix("the material of tag %d: " % tag)
		if def == defs.get(tag, {}) or _native.set_material(tag, def):
			new_defs[tag] = def
		elif defs.has(tag):
			new_defs[tag] = defs[tag]
	_native.set_error_prefix("")
	for tag: int in defs:
		if not new_defs.has(tag):
			_native.set_material(tag, {})
	defs = new_defs
