#include "definitions.hpp"

using namespace scree;
using namespace scree::c;

scree_status scree_world_def_init(scree_world_def* def, size_t size) {
    return init(to_c(WorldDef{}), def, size);
}

scree_status scree_material_def_init(scree_material_def* def, size_t size) {
    return init(to_c(MaterialDef{}), def, size);
}

scree_status scree_item_kind_def_init(scree_item_kind_def* def, size_t size) {
    return init(to_c(ItemKindDef{}), def, size);
}

scree_status scree_item_def_init(scree_item_def* def, size_t size) {
    return init(to_c(ItemDef{}), def, size);
}

scree_status scree_item_columns_init(scree_item_columns* def, size_t size) {
    return init({}, def, size);
}

scree_status scree_magnet_def_init(scree_magnet_def* def, size_t size) {
    return init(to_c(MagnetDef{}), def, size);
}

scree_status scree_body_def_init(scree_body_def* def, size_t size) {
    return init(to_c(BodyDef{}), def, size);
}

scree_status scree_move_options_init(scree_move_options* def, size_t size) {
    return init(to_c(MoveOptions{}), def, size);
}

scree_status scree_filter_init(scree_filter* def, size_t size) {
    return init(to_c(Filter{}), def, size);
}

scree_status scree_body_columns_init(scree_body_columns* def, size_t size) {
    return init({}, def, size);
}

scree_status scree_blast_options_init(scree_blast_options* def, size_t size) {
    return init(to_c(BlastOptions{}), def, size);
}

scree_status scree_reach_init(scree_reach* def, size_t size) {
    return init(to_c(Reach{}), def, size);
}

scree_status scree_agent_kind_def_init(scree_agent_kind_def* def, size_t size) {
    return init(to_c(AgentKindDef{}), def, size);
}

scree_status scree_agent_def_init(scree_agent_def* def, size_t size) {
    return init(to_c(AgentDef{}), def, size);
}

scree_status scree_goal_def_init(scree_goal_def* def, size_t size) {
    return init(to_c(GoalDef{}), def, size);
}
