#include "app/Platform.h"
#include "app/QtPaths.h"
#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "app/library/Find.h"
#include "model/io/Json.h"

#include <fmt/format.h>

namespace egoscope::cli {
namespace {

namespace fs = std::filesystem;

Index indexWithProgress(const fs::path& folder)
{
    ProgressLine line;
    Index index = indexFolder(folder, {[&line](double fraction) { line.show(fraction, "indexing"); }});
    if (!index.errors.empty())
        printNotice(index.errorsText());
    if (index.scenarios.empty())
        throw InputError({folder, 0, "holds no CommonRoad scenario", "name a folder with scenarios in XML"});
    return index;
}

Json jsonOf(const Match& match, const FindResult& result)
{
    const Profile& profile = match.entry->profile;
    Json json{{"path", match.entry->file().string()},
              {"id", profile.id},
              {"score", std::round(match.score * 1000) / 1000},
              {"relaxed", result.relaxedFor(match)},
              {"tags", Json::array()}};
    for (const QString& tag : textOf(profile.tags).split(' ', Qt::SkipEmptyParts))
        json["tags"].push_back(tag.toStdString());
    for (std::size_t i = 0; i < traitNames.size(); ++i)
        json["facts"][std::string(traitNames[i])] = std::round(profile.values[i] * 1000.0) / 1000;
    return json;
}

/// A terminal gets the main facts too.
std::string lineOf(const IndexEntry& entry)
{
    const std::string features = entry.profile.featuresText();
    return isOutputTerminal() ? fmt::format("{}  ({}{}{})", entry.file().string(), entry.profile.amountsText(),
                                            features.empty() ? "" : ", ", features)
                              : entry.file().string();
}

} // namespace

ExitCode runFind(const FindOptions& options)
{
    FindRequest request{fmt::to_string(fmt::join(options.words, " ")), options.like};
    if (!options.inFull)
        request.top = options.top;
    const FindResult result = findScenarios(std::make_shared<Index>(indexWithProgress(options.folder)), request);
    for (const std::string& line : {result.reading(), result.leftOut(), result.outcome()})
        if (!line.empty())
            printNotice(line);
    Json results = Json::array();
    for (const Match& match : result.matches.best)
        if (options.json)
            results.push_back(jsonOf(match, result));
        else
            printLine(lineOf(*match.entry));
    if (options.json)
        fmt::print("{}\n", jsonText({{"query", result.filters()},
                                     {"notUnderstood", result.query.unknownWords},
                                     {"scenarios", result.searched},
                                     {"matches", result.matches.count},
                                     {"results", results}}));
    return Done;
}

} // namespace egoscope::cli
