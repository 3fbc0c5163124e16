#include "app/Platform.h"
#include "app/QtPaths.h"
#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "app/library/QueryReader.h"
#include "app/library/Search.h"
#include "model/io/Json.h"
#include "model/io/ScenarioReader.h"

#include <fmt/format.h>

#include <set>

namespace egoscope::cli {
namespace {

namespace fs = std::filesystem;

Index indexWithProgress(const fs::path& folder)
{
    ProgressLine line;
    Index index = indexFolder(folder, {[&line](double fraction) { line.show(fraction, "indexing"); }});
    if (!index.errors.empty())
        printNotice(
            index.errors.front() +
            (index.errors.size() > 1 ? fmt::format(" (and {} more files are left out)", index.errors.size() - 1) : ""));
    if (index.scenarios.empty())
        throw InputError({folder, 0, "holds no CommonRoad scenario", "name a folder with scenarios in XML"});
    return index;
}

template <typename Clauses>
std::vector<std::string> filtersOf(const Clauses& clauses)
{
    std::vector<std::string> filters(clauses.size());
    std::ranges::transform(clauses, filters.begin(),
                           [](const auto& clause) { return std::invoke(&Clause::filter, clause); });
    return filters;
}

Json jsonOf(const Match& match, const fs::path& folder)
{
    const Profile& profile = match.entry->profile;
    Json json{{"path", (folder / match.entry->path).string()},
              {"id", profile.id},
              {"score", std::round(match.score * 1000) / 1000},
              {"relaxed", filtersOf(match.relaxed)},
              {"tags", Json::array()}};
    for (const QString& tag : textOf(profile.tags).split(' ', Qt::SkipEmptyParts))
        json["tags"].push_back(tag.toStdString());
    for (std::size_t i = 0; i < traitNames.size(); ++i)
        json["facts"][std::string(traitNames[i])] = std::round(profile.values[i] * 1000.0) / 1000;
    return json;
}

std::string summaryOf(const Profile& profile)
{
    std::string text =
        fmt::format("{:g} vehicle{}", profile[Trait::Vehicles], profile[Trait::Vehicles] == 1 ? "" : "s");
    if (profile[Trait::Problems] > 0)
        text += fmt::format(", {:.1f} m/s, {:.3g} s", profile[Trait::Speed], profile[Trait::Duration]);
    for (auto i = std::size_t(Trait::Junction); i <= std::size_t(Trait::Light); ++i)
        if (profile.values[i] == onEgosWay)
            text += fmt::format(", {}", traitNames[i]);
    return text;
}

void explain(const Query& query, const Matches& matches, std::size_t total)
{
    if (!query.clauses.empty())
        printNotice(fmt::format("read as: {}", fmt::join(filtersOf(query.clauses), "; ")));
    if (!query.unknownWords.empty())
        printNotice(fmt::format("not understood, and left out: {}", fmt::join(query.unknownWords, ", ")));
    std::set<std::string> relaxed;
    for (const Match& match : matches.best)
        relaxed.insert(fmt::to_string(fmt::join(filtersOf(match.relaxed), " and ")));
    if (matches.count > 0 || matches.best.empty())
        printNotice(fmt::format("{} of {} scenarios match", matches.count, total));
    else
        printNotice(fmt::format("none of {} scenarios matches; relaxed: {}", total, fmt::join(relaxed, "; or ")));
}

} // namespace

ExitCode runFind(const FindOptions& options)
{
    const std::optional<Profile> like =
        options.like.empty() ? std::nullopt : std::optional(profileOf(readScenario(readFile(options.like))));
    Index index = indexWithProgress(options.folder);
    std::erase_if(index.scenarios, [&](const IndexEntry& entry) {
        std::error_code ignored;
        return like && entry.profile.id == like->id &&
               fs::equivalent(options.folder / entry.path, options.like, ignored);
    });
    const Query query = readQuery(fmt::to_string(fmt::join(options.words, " ")), index.scenarios);
    if (query.clauses.empty() && !query.unknownWords.empty())
        throw InputError(
            {.problem = fmt::format("nothing in the query is understood: {}", fmt::join(query.unknownWords, ", ")),
             .remedy = "for a part of a name write name:TEXT, or see egoscope find --help"});

    const Matches matches =
        search(index.scenarios, query, options.inFull ? index.scenarios.size() : options.top, like ? &*like : nullptr);
    explain(query, matches, index.scenarios.size());
    Json results = Json::array();
    for (const Match& match : matches.best) {
        const std::string path = options.folder / match.entry->path;
        if (options.json)
            results.push_back(jsonOf(match, options.folder));
        else
            printLine(isOutputTerminal() ? fmt::format("{}  ({})", path, summaryOf(match.entry->profile)) : path);
    }
    if (options.json)
        fmt::print("{}\n", jsonText({{"query", filtersOf(query.clauses)},
                                     {"notUnderstood", query.unknownWords},
                                     {"scenarios", index.scenarios.size()},
                                     {"matches", matches.count},
                                     {"results", results}}));
    return Done;
}

} // namespace egoscope::cli
