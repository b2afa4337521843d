#pragma once

#include <scree/isa.hpp>

#include <chrono>
#include <concepts>
#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace bench {

inline constexpr std::size_t million = 1'000'000;

template <std::invocable Work> [[nodiscard]] double seconds_of(Work&& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Fails the running benchmark unless its work was really done.
void expect(bool done, std::string_view what);

/// One run of a benchmark: it takes samples for as long as `wants_sample`, and their median counts.
class Run {
public:
    Run(std::size_t count, std::size_t max_samples) : count_(count), max_samples_(max_samples) {}

    /// How many items, actors or candidates to use.
    [[nodiscard]] std::size_t count() const { return count_; }

    /// Cheap benchmarks get many samples, most get five, and the very slowest one.
    [[nodiscard]] bool wants_sample();

    /// The same, but no sample starts after half a second. For benchmarks that come by the dozen.
    [[nodiscard]] bool wants_quick_sample();

    /// In seconds, or in whatever the benchmark's `Unit` says.
    void add_sample(double value) { samples_.push_back(value); }

    /// Takes one sample: the mean time of `calls` calls.
    template <std::invocable Work> void time(int calls, Work&& work) {
        add_sample(seconds_of([&] {
                       for (int i = 0; i < calls; ++i) {
                           work();
                       }
                   }) /
                   calls);
    }

    /// Takes one sample: the longest of `calls` calls.
    template <std::invocable Work> void time_worst(int calls, Work&& work) {
        double worst = 0;
        for (int i = 0; i < calls; ++i) {
            const double seconds = seconds_of(work);
            worst = seconds > worst ? seconds : worst;
        }
        add_sample(worst);
    }

    /// Shows an amount of work beside the time.
    void report(const std::string& name, std::size_t amount) { amounts_[name] = amount; }

    [[nodiscard]] const std::vector<double>& samples() const { return samples_; }
    [[nodiscard]] const std::map<std::string, std::size_t>& amounts() const { return amounts_; }

private:
    std::size_t count_;
    std::size_t max_samples_;
    std::chrono::steady_clock::time_point first_sample_start_;
    std::vector<double> samples_;
    std::map<std::string, std::size_t> amounts_;
};

[[nodiscard]] inline scree::Isa widest_isa() {
    return scree::supported_isas().back();
}

/// A benchmark, which is named "scene/subject/count".
struct Key {
    Key(std::string_view scene_name, std::string_view subject_name, std::size_t how_many)
        : scene(scene_name), subject(subject_name), count(how_many) {}

    std::string scene;
    std::string subject; ///< An instruction set, a reference or a peer.
    std::size_t count;
};

/// scree's own benchmark of a scene.
[[nodiscard]] inline Key scree_key(std::string_view scene, std::size_t count,
                                   scree::Isa isa = widest_isa()) {
    return {scene, scree::isa_name(isa), count};
}

[[nodiscard]] inline Key reference_key(std::string_view scene, std::size_t count) {
    return {scene, "reference", count};
}

enum class Unit { seconds, bytes };

/// Registers benchmarks with Google Benchmark, and keeps what they measure.
class Suite {
public:
    /// A smoke run caps every count and takes one sample: it checks the work, and measures nothing.
    explicit Suite(bool smoke) : smoke_(smoke) {}
    Suite(const Suite&) = delete;
    Suite& operator=(const Suite&) = delete;

    /// From now on, `add` ignores any other benchmark.
    void limit_to(const std::vector<Key>& keys);

    void add(const Key& key, std::function<void(Run&)> body, Unit unit = Unit::seconds);

    /// The least over its runs, since other work on the machine only ever adds time. Nothing if it
    /// did not run, or failed.
    [[nodiscard]] std::optional<double> result(const Key& key) const;

    [[nodiscard]] bool any_failed() const { return any_failed_; }

private:
    [[nodiscard]] std::size_t capped(std::size_t count) const;
    [[nodiscard]] std::string name_of(const Key& key) const;

    bool smoke_;
    bool any_failed_ = false;
    std::optional<std::set<std::string>> wanted_;
    std::map<std::string, std::vector<double>> results_;
};

} // namespace bench
