#include "values.hpp"

using namespace scree;
using namespace scree::c;

namespace {

detail::Status check_boxes(scree_box a, scree_box b) {
    SCREE_TRY(detail::check_box(to_cpp(a)));
    return detail::check_box(to_cpp(b));
}

} // namespace

scree_status scree_vec2_length(scree_vec2 vector, float* result) {
    return call(SCREE_NEEDS(result), [&] {
        *result = to_cpp(vector).length();
        return SCREE_OK;
    });
}

scree_status scree_vec2_dot(scree_vec2 vector, scree_vec2 other, float* result) {
    return call(SCREE_NEEDS(result), [&] {
        *result = to_cpp(vector).dot(to_cpp(other));
        return SCREE_OK;
    });
}

scree_status scree_vec2_with_length(scree_vec2 vector, float length, scree_vec2* result) {
    return call(SCREE_NEEDS(result),
                [&] { return give(to_cpp(vector).with_length(length), result); });
}

scree_status scree_box_center(scree_box box, scree_vec2* center) {
    return call(SCREE_NEEDS(center), [&]() -> Outcome {
        // A marker's box may have no size.
        SCREE_TRY(detail::check_finite("the box's center", to_cpp(box).center()));
        return give(to_cpp(box).center(), center);
    });
}

scree_status scree_overlaps(scree_box a, scree_box b, scree_bool* result) {
    return call(SCREE_NEEDS(result), [&]() -> Outcome {
        SCREE_TRY(check_boxes(a, b));
        return give(overlaps(to_cpp(a), to_cpp(b)), result);
    });
}

scree_status scree_intersection(scree_box a, scree_box b, scree_box* shared) {
    return call(SCREE_NEEDS(shared), [&]() -> Outcome {
        SCREE_TRY(check_boxes(a, b));
        return give(intersection(to_cpp(a), to_cpp(b)), shared);
    });
}

scree_status scree_push_out(scree_box mover, scree_box obstacle, scree_vec2* move) {
    return call(SCREE_NEEDS(move), [&]() -> Outcome {
        SCREE_TRY(check_boxes(mover, obstacle));
        return give(push_out(to_cpp(mover), to_cpp(obstacle)), move);
    });
}

scree_status scree_sweep(scree_box mover, scree_vec2 motion, scree_box obstacle, scree_hit* hit) {
    return call(SCREE_NEEDS(hit), [&]() -> Outcome {
        SCREE_TRY(detail::check_finite("the motion", to_cpp(motion)));
        SCREE_TRY(check_boxes(mover, obstacle));
        return give(sweep(to_cpp(mover), to_cpp(motion), to_cpp(obstacle)), hit);
    });
}
