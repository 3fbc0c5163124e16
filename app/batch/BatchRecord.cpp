#include "app/batch/BatchRecord.h"

#include "app/ErrorOf.h"
#include "app/QtPaths.h"
#include "app/batch/BatchFiles.h"
#include "app/runner/Attempt.h"
#include "app/runner/CommandText.h"
#include "app/runner/Process.h"
#include "app/runner/WeightsLoan.h"
#include "model/io/Fingerprint.h"
#include "model/io/Json.h"

#include <QDir>

#include <fmt/format.h>

#include <deque>
#include <ranges>
#include <set>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view schema = "egoscope-batch/1";

/// The nearest first, without environments, logs and batches, and in no more folders than can be listed in a moment.
void addCodeBelow(const fs::path& top, const OutsidePlanner& planner, std::set<fs::path>& files)
{
    constexpr std::size_t mostFolders = 5000;
    std::deque folders{top};
    for (std::size_t i = 0; i < std::min(folders.size(), mostFolders); ++i) {
        const QDir folder(toQString(folders[i]));
        if (i > 0 && (folder.exists("pyvenv.cfg") || folder.exists("conda-meta") || isBatch(folders[i]) ||
                      folders[i] == planner.logFolder))
            continue;
        for (const QString& name : folder.entryList({"*.py", "*.so"}, QDir::Files))
            files.insert(folders[i] / toPath(name));
        for (const QString& name : folder.entryList(QDir::Dirs | QDir::NoDotAndDotDot | QDir::NoSymLinks))
            folders.push_back(folders[i] / toPath(name));
    }
}

std::string codeFingerprintOf(const OutsidePlanner& planner)
{
    // The system's interpreter may differ between the nodes of a cluster.
    std::set<fs::path> files;
    if (const fs::path program = fs::canonical(programOf(planner)); program.parent_path() != "/usr/bin")
        files.insert(program);
    for (const std::string& word : planner.command) {
        const fs::path path = (planner.folder / word).lexically_normal();
        if (std::error_code ignored; !fs::is_regular_file(path, ignored) || path == planner.weightsFile ||
                                     (&word == planner.command.data() && path.extension() != ".py"))
            continue;
        files.insert(path);
        if (path.extension() == ".py")
            addCodeBelow(path.parent_path(), planner, files);
    }
    if (std::ranges::count(planner.command, "-m") > 0)
        addCodeBelow(planner.folder, planner, files);
    std::string all;
    for (const fs::path& path : files)
        errorOf([&] { all += fingerprintOf(readFile(path).bytes); });
    return fingerprintOf(all);
}

std::map<std::string, std::string> textsOf(const PlannerRecord& planner)
{
    std::map<std::string, std::string> texts = planner.settings;
    texts["planner"] = planner.name;
    for (const auto& [name, value] : planner.weights)
        texts["weight " + name] = fmt::to_string(value);
    return texts;
}

Json jsonOf(const std::vector<PlannerRecord>& planners)
{
    Json list = Json::array();
    for (const PlannerRecord& planner : planners) {
        Json json{{"name", planner.name}, {"settings", planner.settings}, {"weights", Json::object()}};
        for (const auto& [name, value] : planner.weights)
            json["weights"][name] = value;
        list.push_back(json);
    }
    return list;
}

} // namespace

std::string BatchRecord::fingerprint() const
{
    return fingerprintOf(version + jsonText(jsonOf(planners)));
}

PlannerRecord recordOf(const PlannerChoice& planner)
{
    if (const std::optional<OutsidePlanner>& outside = planner.outside) {
        PlannerRecord record{planner.name,
                             {{"command", joinCommand(outside->command)},
                              {"folder", outside->folder},
                              {"time limit", fmt::format("{} s", outside->timeLimit)},
                              {"code", codeFingerprintOf(*outside)}},
                             weightsOf(*outside)};
        if (!outside->weightsFile.empty())
            record.settings["weights file"] = fingerprintOf(readOwnWeights(outside->weightsFile).bytes);
        if (!outside->environment.empty())
            record.settings["environment"] =
                fmt::format("{} {}", fmt::join(std::views::keys(outside->environment), " "),
                            fingerprintOf(jsonText(outside->environment)));
        return record;
    }
    const BundledPlanner& bundled = findPlanner(planner.name);
    PlannerRecord record{
        planner.name,
        {{"vehicle", std::string(vehicleOf(planner.settings.vehicle).name)},
         {"prediction", std::string(predictionNames[std::size_t(predictionOf(bundled, planner.settings))])}}};
    if (planner.settings.candidates > 0)
        record.settings["candidates"] = std::to_string(planner.settings.candidates);
    if (bundled.usesSettings)
        record.weights = planner.settings.weights.named();
    return record;
}

std::vector<std::string> differencesOf(const PlannerRecord& before, const PlannerRecord& after)
{
    std::map<std::string, std::string> old = textsOf(before);
    std::map<std::string, std::string> now = textsOf(after);
    std::set<std::string> names;
    for (const auto* texts : {&old, &now})
        std::ranges::copy(std::views::keys(*texts), std::inserter(names, names.end()));
    const auto shown = [](const std::string& text) {
        return text.empty() ? "none" : text.starts_with("sha256:") ? text.substr(0, 15) : text;
    };
    // Of two planners, it is no news that one lacks the other's settings.
    std::vector<std::string> lines;
    for (const std::string& name : names)
        if (old[name] != now[name] && (before.name == after.name || (!old[name].empty() && !now[name].empty())))
            lines.push_back(oneLine(fmt::format("{}: {} → {}", name, shown(old[name]), shown(now[name]))));
    return lines;
}

std::vector<std::string> differencesOf(const BatchRecord& before, const BatchRecord& after)
{
    std::vector<std::string> lines;
    if (before.version != after.version)
        lines.push_back(oneLine(fmt::format("egoscope: {} → {}", before.version, after.version)));
    const auto namesOf = [](const BatchRecord& record) {
        return fmt::to_string(fmt::join(record.planners | std::views::transform(&PlannerRecord::name), ", "));
    };
    if (before.planners.size() != after.planners.size())
        lines.push_back(oneLine(fmt::format("planners: {} → {}", namesOf(before), namesOf(after))));
    else
        for (std::size_t i = 0; i < after.planners.size(); ++i)
            for (const std::string& line : differencesOf(before.planners[i], after.planners[i]))
                lines.push_back(after.planners.size() > 1 ? oneLine(after.planners[i].name) + ", " + line : line);
    return lines;
}

std::string writeBatchRecord(const BatchRecord& record)
{
    return jsonText({{"schema", schema},
                     {"version", record.version},
                     {"started", record.started},
                     {"command", record.command},
                     {"runs", record.runs.string()},
                     {"planners", jsonOf(record.planners)}}) +
           '\n';
}

BatchRecord readBatchRecord(const fs::path& folder)
{
    if (!isBatch(folder))
        throw InputError({folder, 0, "is not a batch", "name the folder that egoscope batch wrote"});
    const FileContent file = readFile(folder / batchRecordName);
    try {
        const Json json = Json::parse(file.bytes);
        BatchRecord record{
            json.at("version"), {}, json.at("started"), json.at("command"), json.at("runs").get<std::string>()};
        for (const Json& planner : json.at("planners")) {
            record.planners.push_back({planner.at("name"), planner.at("settings")});
            for (const auto& [name, value] : planner.at("weights").items())
                record.planners.back().weights.emplace_back(name, value);
        }
        if (json.at("schema") == schema && !record.planners.empty())
            return record;
    } catch (const Json::exception& error) {
        throw InputError(
            {file.path, 0, std::string("is not a batch's record: ") + error.what(), "choose another folder"});
    }
    throw InputError({file.path, 0, fmt::format("is not a record in the format {}", schema), "choose another folder"});
}

} // namespace egoscope
