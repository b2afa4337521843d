#pragma once

#if !defined(SCREE_SHARED)
#define SCREE_LEVELS_API
#elif !defined(_WIN32)
#define SCREE_LEVELS_API __attribute__((visibility("default")))
#elif defined(scree_levels_EXPORTS)
#define SCREE_LEVELS_API __declspec(dllexport)
#else
#define SCREE_LEVELS_API __declspec(dllimport)
#endif
