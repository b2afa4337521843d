class_name ScreeItemsLink
extends ScreeSwarmLink
## Internal. The link of a [ScreeItems2D].

## How many items a world holds.
const MOST: int = 1 << 28


func _init(items: ScreeItems2D) -> void:
	super(items)
	role = Role.ITEMS


func spawn(
	centers: PackedVector2Array, velocities: PackedVector2Array, user_data: PackedInt64Array
) -> PackedInt64Array:
	var ids: PackedInt64Array = simulation.native.spawn_items(id, centers, velocities, user_data)
	count += ids.size()
	return ids


func describe(batches: Array) -> ScreeItemEvents:
	return ScreeItemEvents.new(node as ScreeItems2D, batches, simulation.to_global)


## Queues the signals for the batches of its items that ended in a step.
func note_ended(batches: Array) -> void:
	var collected: Array = batches.filter(_is_collected)
	if collected:
		simulation.signals.add(announce.bind(&"collected", describe(collected)))
	var ended: ScreeItemEvents = describe(batches)
	count -= ended.size()
	simulation.signals.add(announce.bind(&"ended", ended))


func _apply_kind() -> void:
	var defaults: Dictionary = simulation.native.item_kind(0)
	var fields: Dictionary = _read_fields(defaults.keys())
	var kind: int = simulation.native.claim_item_kind(fields, _list_other_kinds())
	if kind != 0:
		_take_kind(kind)
		_fields = fields


func _is_collected(batch: Dictionary) -> bool:
	return batch[&"type"] == ScreeItemEvents.Reason.COLLECTED
