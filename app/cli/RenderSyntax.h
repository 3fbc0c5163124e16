#pragma once

#include "app/RenderRequest.h"
#include "app/drawing/Layers.h"

#include <CLI/App.hpp>

namespace egoscope::cli {

/// `egoscope` checks these options and hands them on to `egoscope-gui`, which reads them again.
inline void addRenderOptions(CLI::App& command, RenderRequest& request)
{
    const CLI::Range pixels(64, 8192);
    const CLI::IsMember layers(std::vector<std::string>(layerNames.begin(), layerNames.end()));
    command.add_option("TARGET", request.target, "A results folder, or a file in one")->required();
    command.add_option("-o,--output", request.output, "A .png, .svg, .gif or .mp4 of the map, or a .csv of the plots")
        ->type_name("FILE")
        ->required();
    command.add_option("--step", request.step, "Of a picture; by default the first failure, or else the first step");
    command.add_option("--from", request.from, "The first step of a video");
    command.add_option("--to", request.to, "The last step of a video");
    command.add_option("--speed", request.speed, "Of a video, as a multiple of real time, from 0.01 to 100")
        ->capture_default_str();
    command.add_option("--width", request.width, "Pixels")->check(pixels)->capture_default_str();
    command.add_option("--height", request.height, "Pixels")->check(pixels)->capture_default_str();
    command.add_option("--view", request.view, "Follow the ego, or show all of the run or the map")
        ->check(CLI::IsMember({"follow", "heading-up", "run", "map"}))
        ->capture_default_str();
    command.add_option("--compare", request.compare, "Another solution or trace to overlay")->type_name("FILE");
    command.add_option("--show", request.show, "Layers to turn on")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(layers);
    command.add_option("--hide", request.hide, "Layers to turn off")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(layers);
    command.add_flag("--rank", request.coloursByRank, "Colour candidates by rank, not by why they were rejected");
    command.add_option("--theme", request.theme, "The map's colours")
        ->check(CLI::IsMember({"dark", "light"}))
        ->capture_default_str();
}

} // namespace egoscope::cli
