#pragma once

// The whole core API.
#include <scree/agents.hpp>
#include <scree/bodies.hpp>
#include <scree/error.hpp>
#include <scree/geometry.hpp>
#include <scree/ids.hpp>
#include <scree/isa.hpp>
#include <scree/items.hpp>
#include <scree/materials.hpp>
#include <scree/snapshot.hpp>
#include <scree/tiles.hpp>
#include <scree/world.hpp>
