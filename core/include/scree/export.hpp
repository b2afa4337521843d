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

// MSVC warns of an exported class with a standard base (C4275) or member (C4251). Both are safe
// here: the members are private pointers, which only exported functions touch.
#if defined(_MSC_VER)
#define SCREE_BEGIN_EXPORTED_CLASS __pragma(warning(push)) __pragma(warning(disable : 4251 4275))
#define SCREE_END_EXPORTED_CLASS __pragma(warning(pop))
#else
#define SCREE_BEGIN_EXPORTED_CLASS
#define SCREE_END_EXPORTED_CLASS
#endif
