#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace egoscope {

enum class RoadKind { Any, Motorway, Junction, Roundabout, Ramp, Rural, Urban };
enum class EgoManoeuvre { Any, Straight, Left, Right, LaneChange, Merge, Exit };

/// In the order of those enumerations.
constexpr std::array<std::string_view, 7> roadKindNames{"any",  "motorway", "junction", "roundabout",
                                                        "ramp", "rural",    "urban"};
constexpr std::array<std::string_view, 7> manoeuvreNames{"any",         "straight", "left", "right",
                                                         "lane-change", "merge",    "exit"};

/// Vehicles a kilometre of lane.
constexpr std::array<std::pair<std::string_view, double>, 3> namedDensities{{{"low", 8}, {"medium", 16}, {"high", 32}}};

struct VehicleShare {
    std::string_view type; ///< One of `traffic::kinds()`.
    double share = 0;      ///< They add up to 1.
};

/// What a generated scenario is to be like, as the user types it. An empty text stands for the default.
struct WishTexts {
    std::string roads; ///< `motorway,primary`, or `all`. By default all but `service` and `track`.
    std::string kind = "any";
    std::string manoeuvre = "any";
    std::string density = "medium"; ///< Or a number.
    std::string vehicles = "car=85,truck=8,bus=2,motorcycle=5";
    std::string drivingSide;        ///< `left` or `right`. By default the map's.
    std::optional<double> duration; ///< Seconds. By default 20, or more where the manoeuvre needs it.
};

constexpr double shortestDuration = 5;
constexpr double longestDuration = 120;

struct Wishes {
    /// Throws `InputError`.
    explicit Wishes(const WishTexts& texts = {});

    std::vector<std::string_view> roads; ///< Some of `roadClasses`.
    RoadKind kind = RoadKind::Any;
    EgoManoeuvre manoeuvre = EgoManoeuvre::Any;
    double density = 0;
    std::vector<VehicleShare> vehicles;
    std::optional<bool> drivesOnLeft;
    std::optional<double> duration;

    /// As options of the command line.
    [[nodiscard]] std::string text() const;
};

} // namespace egoscope
