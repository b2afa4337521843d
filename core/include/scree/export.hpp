#pragma once

// The scree::scree target defines SCREE_SHARED when the library is a shared one.
#if !defined(SCREE_SHARED)
#define SCREE_API
#elif !defined(_WIN32)
#define SCREE_API __attribute__((visibility("default")))
#elif defined(SCREE_BUILDING)
#define SCREE_API __declspec(dllexport)
#else
#define SCREE_API __declspec(dllimport)
#endif
