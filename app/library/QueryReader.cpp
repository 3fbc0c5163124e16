#include "app/library/QueryReader.h"

#include "app/QtPaths.h"
#include "app/library/Lexicon.h"
#include "app/library/WordedAmount.h"

#include <QRegularExpression>

namespace egoscope {
namespace {

constexpr std::size_t mostCharacters = 2000;

bool isOneOf(const std::string& word, std::string_view list)
{
    return list.find(' ' + word + ' ') != std::string_view::npos;
}

bool isNegation(const std::string& word)
{
    return isOneOf(word, " no not non without never neither nor except excluding exclude outside avoid avoiding isn't "
                         "doesn't don't aren't lacking ");
}

bool isFiller(const std::string& word)
{
    return isOneOf(
        word, " - . a an the any all some i i'd me my we it its it's this that which who where when there is are be "
              "was has have having had do does must should can need needs want like would please find show give get "
              "list search look looking for of in on at to from by into through along as so also both either other "
              "scenario scenarios scene scenes situation situations case cases example examples file files map maps "
              "road roads street streets area areas environment setting driving drive drives driven travels "
              "travelling traveling going goes moves ego start starts starting begins initially initial located set "
              "takes place recorded involving involves featuring features containing contains including includes "
              "present tagged tag tags labelled labeled named called name makes making performs manoeuvre maneuver "
              "total near somewhere anything something turn turns turning goal goals constraint constraints constrains "
              "condition "
              "requirement required requires specified specifies given defined defines includes based them those these "
              "interval range value ones one's ");
}

/// Filters and names stay whole and keep their letter case. Numbers come apart from their units and signs.
std::vector<std::string> wordsOf(std::string_view text)
{
    static const QRegularExpression word(
        R"((-?[A-Za-z_]+(?::|!=|[<>]=?|=)[^\s,;()]+|[\w.-]*_[\w.-]*\w|[\w-]+\.xml|[A-Za-z]\w*-\d[\w-]*))"
        R"(|\d+(?:\.\d+)?|k?m/[sh]|\p{L}[\p{L}\p{M}\d']*|[<>]=?|\.\.|[-+=~≥≤,;])",
        QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression egoNoun(R"(\bego[ -](vehicle|car)('s)?\b(?!s))",
                                            QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression exception(
        R"(\b((any|every)(thing|where) but|other than|apart from|aside from|free (of|from)|rather than|instead of|leave out)\b)",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression freeOf(R"(\b(\p{L}+)-free\b)");
    static const QRegularExpression target(R"(\btargets?\b)", QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression dashInWord(R"((?<=\p{L})-(?=\w)|(?<=\d)-(?=\p{L}))");
    std::vector<std::string> words;
    const QString plain = textOf(text)
                              .replace(u'–', '-')
                              .replace(u'’', '\'')
                              .replace("U.S.", "US")
                              .replace(egoNoun, "ego")
                              .replace(exception, "not")
                              .replace(freeOf, R"(no \1)")
                              .replace(target, "goal");
    for (const QRegularExpressionMatch& match : word.globalMatch(plain))
        if (match.hasCaptured(1))
            words.push_back(match.captured().toStdString());
        else if (!dashInWord
                      .match(plain, match.capturedStart(), QRegularExpression::NormalMatch,
                             QRegularExpression::AnchorAtOffsetMatchOption)
                      .hasMatch())
            words.push_back(match.captured().toLower().toStdString());
    return words;
}

Trait traitNamed(const QString& name, bool wantsFeature)
{
    const std::span all(traitNames);
    const std::span names =
        wantsFeature ? all.subspan(std::size_t(Trait::Junction)) : all.first(std::size_t(Trait::Junction));
    const auto found = std::ranges::find(names, name.toLower().toStdString());
    if (found != names.end())
        return Trait(&*found - all.data());
    std::vector<std::string_view> known(names.begin(), names.end());
    if (!wantsFeature)
        known.insert(known.end(), {"has", "tag", "country", "place", "name"});
    throw InputError(unknownName(wantsFeature ? "feature" : "filter", name.toStdString(), known));
}

Test amountFilter(Trait trait, const QString& relation, const QString& value)
{
    std::vector<std::string> words = wordsOf(value.toStdString());
    if (relation.startsWith('<') || relation.startsWith('>'))
        words.insert(words.begin(), relation.toStdString());
    std::optional<WordedAmount> amount = amountAt(words);
    const Trait unit = trait == Trait::SpeedLimit ? Trait::Speed : trait;
    if (!amount || amount->length != words.size() || amount->trait.value_or(unit) != unit)
        throw InputError(
            {.problem = std::string(traitNames[std::size_t(trait)]) + " cannot be " + inQuotes(value.toStdString()),
             .remedy = "write a number, or a range such as 2..5"});
    if (amount->bound == WordedAmount::Bound::Exact)
        amount->bound = WordedAmount::Bound::Between;
    return amount->testOf(trait);
}

class Reader {
public:
    Reader(std::string_view text, std::span<const IndexEntry> scenarios)
        : m_lexicon(scenarios), m_all(wordsOf(text)), m_words(m_all)
    {
    }

    Query read() &&
    {
        while (!m_words.empty())
            if (!readFilter() && !readPhrase() && !readAmount())
                readWord();
        return std::move(m_query);
    }

private:
    void advance(std::size_t count) { m_words = m_words.subspan(count); }

    void add(const Test& test)
    {
        // "no trucks or buses" negates both, and "trucks or no buses" cannot be said.
        if (std::exchange(m_isAlternative, false) && !m_query.clauses.empty() && !m_isNegated)
            m_query.clauses.back().tests.push_back(test);
        else
            m_query.clauses.push_back({{test}, m_isNegated});
        m_isNegated = false;
    }

    bool readFilter()
    {
        static const QRegularExpression filter(R"(^(-?)([A-Za-z_]+)(:|!=|[<>]=?|=)(.+)$)");
        const QRegularExpressionMatch match = filter.match(textOf(m_words.front()));
        if (!match.hasMatch())
            return false;
        advance(1);
        m_isNegated ^= (match.capturedLength(1) > 0) != (match.captured(3) == "!=");
        const QString key = match.captured(2).toLower();
        const std::string value = match.captured(4).toStdString();
        if (key == "has")
            add({Test::Kind::Feature, traitNamed(textOf(value), true)});
        else if (key == "tag")
            add({Test::Kind::Feature, {}, textOf(value).toLower().toStdString()});
        else if (key == "country" && m_lexicon.countryCode(value).empty())
            throw InputError({.problem = "the country " + inQuotes(value) + " is not known",
                              .remedy = "write its code, such as DEU"});
        else if (key == "country")
            add({Test::Kind::Country, {}, m_lexicon.countryCode(value)});
        else if (key == "place" || key == "name")
            add({key == "name" ? Test::Kind::Name : Test::Kind::Place, {}, value});
        else
            add(amountFilter(traitNamed(key, false), match.captured(3), textOf(value)));
        return true;
    }

    /// The longest phrase that the words start with, and its length.
    std::pair<const Test*, std::size_t> phraseAt(std::span<const std::string> words) const
    {
        std::pair<const Test*, std::size_t> longest;
        std::string phrase;
        std::string ofGoal = "goal"; // As in "the goal is a lanelet".
        for (std::size_t i = 0; i < std::min<std::size_t>(words.size(), 6) && !folded(words[i]).empty(); ++i) {
            const Test* test = m_lexicon.find(phrase += folded(words[i]));
            if (!test && words[0].starts_with("goal") && !isFiller(words[i]) && words[i] != "with")
                test = m_lexicon.find(ofGoal += folded(words[i]));
            if (test && (i > 0 || !isFiller(words[0])))
                longest = {test, i + 1};
        }
        return longest;
    }

    /// What an amount beside this phrase would measure.
    static std::optional<Trait> measuredBy(const Test* test)
    {
        if (test && test->kind == Test::Kind::Amount)
            return test->trait;
        if (test && (test->trait == Trait::Light || test->trait == Trait::SpeedLimitSign))
            return test->trait == Trait::Light ? Trait::Lights : Trait::SpeedLimit;
        return std::nullopt;
    }

    /// A thing, and for one such as speed the amount that follows it.
    bool readPhrase()
    {
        const auto [test, length] = phraseAt(m_words);
        if (!test || length < amountAt(m_words).value_or(WordedAmount()).length)
            return false;
        advance(length);
        const std::optional<Trait> measured = measuredBy(test);
        for (std::size_t gap = 0; measured >= Trait::Speed && gap < std::min<std::size_t>(4, m_words.size()); ++gap) {
            const std::optional<WordedAmount> amount = amountAt(m_words.subspan(gap));
            if (amount && (amount->trait ? (amount->trait == Trait::Duration) == (measured == Trait::Duration)
                                         : !measuredBy(phraseAt(m_words.subspan(gap + amount->length)).first))) {
                advance(gap + amount->length);
                add(amount->testOf(*measured));
                return true;
            }
            if (!isFiller(m_words[gap]))
                break;
        }
        if (!std::isinf(test->range.low) || !std::isinf(test->range.high)) // "speed" alone asks for nothing.
            add(*test);
        return true;
    }

    /// An amount, and the thing that follows it.
    bool readAmount()
    {
        std::optional<WordedAmount> amount = amountAt(m_words);
        if (!amount)
            return false;
        std::span<const std::string> rest = m_words.subspan(amount->length);
        while (!amount->trait && !rest.empty() && isOneOf(rest.front(), " of other more different ") &&
               !phraseAt(rest).first)
            rest = rest.subspan(1);
        const auto [test, length] = phraseAt(rest);
        std::optional<Trait> measured = measuredBy(test);
        if (amount->trait && measured != Trait::SpeedLimit)
            measured = amount->trait;
        else if (measured)
            rest = rest.subspan(length);
        if (!measured && !test && amount->bound != WordedAmount::Bound::Exact)
            measured = measuredNearby(rest);
        if (!measured && (!test || amount->value > 1))
            return false;
        m_words = rest;
        if (!measured) // "one roundabout"
            return true;
        if (amount->bound == WordedAmount::Bound::Exact && !amount->trait) // "5 cars or more"
            if (const std::vector<std::string> after = afterNumber(*amount); const auto whole = amountAt(after))
                if (whole->length == 3 && whole->bound != WordedAmount::Bound::Between) {
                    amount->bound = whole->bound;
                    advance(2);
                }
        add(amount->testOf(*measured));
        return true;
    }

    /// For an amount with no noun of its own: "more than 5 but fewer than 10 cars", or "cars, at least ten of them".
    std::optional<Trait> measuredNearby(std::span<const std::string> rest) const
    {
        if (!rest.empty() && isOneOf(rest.front(), " and but yet "))
            if (const std::optional<WordedAmount> next = amountAt(rest.subspan(1)))
                return next->trait ? next->trait : measuredBy(phraseAt(rest.subspan(1 + next->length)).first);
        if (m_query.clauses.empty() || m_query.clauses.back().isNegated ||
            (!rest.empty() && !isFiller(rest.front()) && !isOneOf(rest.front(), " , ; and but with ")))
            return std::nullopt;
        const Test& last = m_query.clauses.back().tests.back();
        return last.trait == Trait::OnlyCars ? Trait::Cars : measuredBy(&last);
    }

    std::vector<std::string> afterNumber(const WordedAmount& amount) const
    {
        std::vector words{std::to_string(int(std::min(amount.value, 1e9)))};
        words.insert(words.end(), m_words.begin(), m_words.begin() + std::min<std::ptrdiff_t>(2, std::ssize(m_words)));
        return words;
    }

    void readWord()
    {
        const std::string word = m_words.front();
        advance(1);
        if (isNegation(word)) {
            m_isNegated = true;
        } else if (word == "or") {
            m_isAlternative = true;
        } else if (isOneOf(word, " and but with , ; plus ")) {
            m_isAlternative = false;
        } else if (word.find_first_of("_-", 1) != std::string::npos || word.ends_with(".xml")) {
            add({Test::Kind::Name, {}, word});
        } else if (!isFiller(word)) {
            m_query.unknownWords.push_back(word);
            m_isNegated = m_isAlternative = false; // Neither is meant for whatever comes next.
        }
    }

    Lexicon m_lexicon;
    std::vector<std::string> m_all;
    std::span<const std::string> m_words; ///< Those still to be read.
    Query m_query;
    bool m_isNegated = false;
    bool m_isAlternative = false;
};

} // namespace

Query readQuery(std::string_view text, std::span<const IndexEntry> scenarios)
{
    if (text.size() > mostCharacters)
        throw InputError({.problem = "the query is longer than the limit of 2,000 characters", .remedy = "shorten it"});
    return Reader(text, scenarios).read();
}

} // namespace egoscope
