#include "model/vehicle/Vehicle.h"

namespace egoscope {
namespace {

// clang-format off
constexpr std::array<Vehicle, 4> vehicles{{
    {"Ford Escort", 4.298, 1.674, 0.88392, 1.50876, 0.91, 0.4, {-13.9, 45.8}, 4.755, 11.5,
     Chassis{1225.887846725, 1094.542720290, 65.67256321743, 0.59436,
             244.0472306997, 1342.259768848, 1538.853371356, 189785.5477234, 1.027826487852e-5,
             {1.389888, 32.53963075995, 21898.33242963, 1459.390293721, -12880.27050915, -0.6233595800525, 0.76, 1},
             {1.423416, 32.53963075995, 21898.33242963, 1459.390293721, 0, -0.2099737532808, 0.24, 0}}},
    {"BMW 320i", 4.508, 1.61, 1.1561957064, 1.4227170936, 1.066, 0.4, {-13.9, 50.8}, 7.319, 11.5,
     Chassis{1093.295233467, 965.7108098804, 63.79218260568, 0.61373004,
             207.2652455794, 1565.817878713, 1791.599530012, 158294.1398119, 1.643072459997e-5,
             {1.38684, 30.67327956318, 24453.13787975, 1786.244100244, -6914.881688272, -0.3937007874016, 0.66, 0},
             {1.36398, 29.67040814316, 19635.50474523, 1649.083303489, -2643.600952016, -0.9055118110236, 0.34, 1}}},
    {"VW Vanagon", 4.569, 1.844, 1.1507916024, 1.3211363976, 1.023, 0.4, {-11.2, 41.7}, 7.824, 11.5,
     Chassis{1478.897963777, 1316.608655249, 81.14428941631, 0.804490644,
             479.8843058132, 2204.322715846, 2473.117691556, 212641.5672246, 1.223132912203e-5,
             {1.574292, 50.27690213813, 33577.44305876, 2405.5640998, -33948.21714283, -0.3280839895013, 0.64, 0},
             {1.543812, 48.34891545742, 39125.0206076, 2769.727219182, -7731.374238209, -0.3280839895013, 0.36, 1}}},
    {"truck", 5.1, 2.55, 1.8, 1.8, 0.55, 0.7103, {-2.78, 22.22}, 7.824, 11.5, std::nullopt},
}};
// clang-format on

constexpr std::array<std::string_view, 5> abbreviations{"PM", "KS", "ST", "MB", "KST"};

} // namespace

Interval Vehicle::accelerationsAt(double speed) const
{
    const double byPower = speed > switchingSpeed ? maxAcceleration * switchingSpeed / speed : maxAcceleration;
    return {speed <= speeds.low ? 0 : -maxAcceleration, speed >= speeds.high ? 0 : byPower};
}

Interval Vehicle::steeringRatesAt(double steeringAngle) const
{
    return {steeringAngle <= -maxSteeringAngle ? 0 : -maxSteeringRate,
            steeringAngle >= maxSteeringAngle ? 0 : maxSteeringRate};
}

const Vehicle& vehicleOf(VehicleType type)
{
    return vehicles.at(std::size_t(type) - 1);
}

std::string_view abbreviation(VehicleModel model)
{
    return abbreviations.at(std::size_t(model));
}

std::optional<VehicleModel> modelFromAbbreviation(std::string_view text)
{
    const auto* found = std::ranges::find(abbreviations, text);
    return found == abbreviations.end() ? std::nullopt : std::optional(VehicleModel(found - abbreviations.begin()));
}

} // namespace egoscope
