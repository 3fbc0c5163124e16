#include "app/runner/CommandText.h"

#include "app/QtPaths.h"
#include "model/io/Diagnostic.h"

#include <QRegularExpression>

namespace egoscope {

std::vector<std::string> splitCommand(std::string_view text, const std::string& file, int line)
{
    static const QRegularExpression piece(R"re((\s*)(?:"([^"]*)"|'([^']*)'|([^\s"']+)|(["'])))re");
    static const QRegularExpression shellOperator(R"(^(\|\|?|&&?|;|[12&]?>.*|<)$)");
    std::vector<std::string> words;
    for (const QRegularExpressionMatch& match : piece.globalMatch(textOf(text))) {
        const bool startsWord = words.empty() || match.capturedLength(1) > 0;
        if (match.hasCaptured(5))
            throw InputError({file, line, "a quote in the command is not closed", "close it"});
        if (startsWord && match.captured(4).contains(shellOperator))
            throw InputError({file, line,
                              inQuotes(match.captured(4).toStdString()) + " needs a shell, and none is used",
                              "put the commands in a script, and name that"});
        if (startsWord)
            words.emplace_back();
        words.back() += match.captured(match.lastCapturedIndex()).toStdString();
    }
    return words;
}

std::string joinCommand(const std::vector<std::string>& words)
{
    static const QRegularExpression special(R"(^$|[\s"'|&;<>])");
    QStringList parts;
    for (const std::string& word : words)
        parts << (textOf(word).contains(special) ? '"' + textOf(word).replace('"', R"("'"'")") + '"' : textOf(word));
    return parts.join(' ').toStdString();
}

std::vector<std::string> filledCommand(std::vector<std::string> words, const std::map<std::string, std::string>& values)
{
    for (std::string& word : words)
        for (std::size_t at = 0; (at = word.find('{', at)) != std::string::npos;) {
            const std::size_t end = word.find('}', at);
            const auto found = end == std::string::npos ? values.end() : values.find(word.substr(at + 1, end - at - 1));
            if (found != values.end())
                word.replace(at, end + 1 - at, found->second);
            at += found == values.end() ? 1 : found->second.size();
        }
    return words;
}

} // namespace egoscope
