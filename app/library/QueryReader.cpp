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
    return word.ends_with("n't") || isOneOf(word, " no not non without never neither nor none except excluding exclude "
                                                  "outside avoid avoiding lacking cannot ");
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
              "condition requirement required requires specified specifies given defined defines based them those "
              "these interval range value one ones one's i'm there's that's you after onto around against across kind "
              "kinds sort type types number count very really quite too already just moving approaching approaches "
              "reach reaches reached controlled regulated well together first off up each specific specify during "
              "while their they ");
}

/// Wordings that the phrases cannot hold, in those that they can.
QString reworded(QString text)
{
    const auto anyCase = [](const char* pattern) {
        return QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption);
    };
    static const std::vector<std::pair<QRegularExpression, QString>> wordings{
        {anyCase(R"(\bego[ -](vehicle|car)('s)?\b(?!s))"), "ego"},
        {anyCase(R"(\b((any|every)(thing|where) but|(other|rather) than|(apart|aside) from)\b)"), "not"},
        {anyCase(R"(\b(free (of|from)|instead of|leave out)\b)"), "not"},
        {anyCase(R"(\b(\p{L}+)-free\b)"), R"(no \1)"},
        {anyCase(R"(\btargets?\b)"), "goal"},
        {anyCase(R"(\bw/o\b)"), "without"},
        {anyCase(R"(\b(not|isn't) moving\b(?! (at \d|\d|faster|slower)))"), "at rest"},
        {anyCase(R"(\bgoal (without|with no|has no|does(n't| not) (have|specify))\b)"), "no goal"},
        {anyCase(R"(\b(more|fewer|less) (\p{L}+) than (\d+)\b)"), R"(\1 than \3 \2)"},
        {anyCase(R"(\b(km/h|mph) zone\b)"), R"(\1 speed limit)"},
        {anyCase(R"(\bchang(es?|ing) (in)?to the (left|right) lane\b)"), "lane change"},
        {anyCase(R"(\b(vulnerable road users?|vrus?)\b)"), "pedestrians or bicycles"},
        {anyCase(R"(\btwo[ -]wheelers?\b)"), "motorcycles or bicycles"},
        {anyCase(R"(\bun(signali[sz]ed|controlled)\b)"), "no light"},
        {anyCase(R"(\b(\d+),(\d\d?) ?(k?m/|s\b|sec))"), R"(\1.\2 \3)"}};
    text.replace(u'–', '-').replace(u'’', '\'').replace("U.S.", "US");
    for (const auto& [wording, plain] : wordings)
        text.replace(wording, plain);
    return text;
}

/// Filters and names stay whole and keep their letter case. Numbers come apart from their units and signs.
std::vector<std::string> wordsOf(std::string_view text)
{
    static const QRegularExpression word(
        R"((-?[A-Za-z_]+(?::|!=|[<>]=?|=)[^\s,;()]+|[\w.-]*_[\w.-]*\w|[\w-]+\.xml|[A-Za-z]\w*-\d[\w-]*))"
        R"(|\d+(?:\.\d+)?|k?m/[sh]|\p{L}[\p{L}\p{M}\d']*|[<>]=?|\.\.|[-+=~≥≤,;])",
        QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression dashInWord(R"((?<=\p{L})-(?=\w)|(?<=\d)-(?=\p{L}))");
    std::vector<std::string> words;
    const QString plain = reworded(textOf(text));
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

/// As `trucks` is, and `two trucks` is not.
bool isBareCount(const Test& test)
{
    return test.kind == Test::Kind::Amount && test.range.low == 1 && std::isinf(test.range.high);
}

bool isTypeOfObstacle(const Test* test)
{
    return test && isBareCount(*test) && test->trait >= Trait::Cars && test->trait <= Trait::ConstructionZones;
}

bool isWhereabouts(const Test* test)
{
    return test && (test->kind == Test::Kind::Country || test->kind == Test::Kind::Place);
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
        dropNegation();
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

    /// One that has found nothing to negate is listed as not understood.
    void dropNegation()
    {
        if (std::exchange(m_isNegated, false))
            m_query.unknownWords.emplace_back("not");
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

    /// Whether the next phrase is not about the ego, as in "a slow truck" or "a car on the right".
    bool isAboutOthers(const Test& test, std::size_t length) const
    {
        if (test.trait == Trait::Speed)
            return isTypeOfObstacle(phraseAt(m_words.subspan(length)).first);
        return length == 1 && (test.trait == Trait::TurnLeft || test.trait == Trait::TurnRight) &&
               m_words.size() < m_all.size() && m_all[m_all.size() - m_words.size() - 1] == "the" &&
               std::ranges::none_of(m_all, [](const std::string& word) { return word.starts_with("turn"); });
    }

    /// A thing, and for one such as speed the amount that follows it.
    bool readPhrase()
    {
        const auto [test, length] = phraseAt(m_words);
        if (!test || length < amountAt(m_words).value_or(WordedAmount()).length)
            return false;
        if (isAboutOthers(*test, length))
            return false;
        advance(length);
        const std::optional<Trait> measured = measuredBy(test);
        for (std::size_t gap = 0; measured >= Trait::Speed && gap < std::min<std::size_t>(4, m_words.size()); ++gap) {
            const std::optional<WordedAmount> amount = amountAt(m_words.subspan(gap));
            if (amount && (amount->trait ? (amount->trait == Trait::Duration) == (measured == Trait::Duration)
                                         : m_words[gap] != "one" &&
                                               !measuredBy(phraseAt(m_words.subspan(gap + amount->length)).first))) {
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
        if (test && test->trait == Trait::Junction &&
            (amount->value > 1 || amount->bound == WordedAmount::Bound::Above))
            measured = Trait::Intersections;
        if (amount->trait && measured != Trait::SpeedLimit)
            measured = amount->trait;
        else if (measured)
            rest = rest.subspan(length);
        if (!measured && !test && m_words.front() != "one") {
            measured = measuredNearby(rest);
            dropBareCount(measured);
        }
        if (!measured && (!test || amount->value > 1))
            return false;
        m_words = rest;
        if (!measured) // "one roundabout"
            return true;
        if (amount->bound == WordedAmount::Bound::Exact && !amount->trait)
            readBoundAfterNoun(*amount);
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

    /// In "the number of cars is 0", the noun does not ask for at least one.
    void dropBareCount(std::optional<Trait> trait)
    {
        if (m_query.clauses.empty() || m_isAlternative)
            return;
        const Clause& last = m_query.clauses.back();
        if (!last.isNegated && last.tests.size() == 1 && isBareCount(last.tests[0]) && last.tests[0].trait == trait)
            m_query.clauses.pop_back();
    }

    /// "5 cars or more" is read as "5 or more".
    void readBoundAfterNoun(WordedAmount& amount)
    {
        std::vector<std::string> words{"0"};
        words.insert(words.end(), m_words.begin(), m_words.end());
        const WordedAmount whole = *amountAt(words);
        if (whole.length > 1 && !whole.trait && whole.bound != WordedAmount::Bound::Between &&
            !isOneOf(m_words.front(), " + plus ")) {
            amount.bound = whole.bound;
            advance(whole.length - 1);
        }
    }

    /// Whether the comma or "and" just read means "or", as in "no trucks, buses and taxis" or "Spain, Italy or Greece".
    bool joinsAlternatives(std::string joint) const
    {
        if (m_query.clauses.empty())
            return false;
        const Clause& last = m_query.clauses.back();
        const Test& first = last.tests.back();
        const auto isAlike = [&first](const Test* test) {
            return isWhereabouts(&first) ? test && test->kind == first.kind
                                         : isTypeOfObstacle(&first) && isTypeOfObstacle(test);
        };
        for (std::span rest = m_words; !rest.empty();) {
            if (isOneOf(rest.front(), " , or and ")) {
                joint = rest.front();
                rest = rest.subspan(1);
                continue;
            }
            const auto [test, length] = phraseAt(rest);
            if (!isAlike(test))
                return false;
            if (joint != ",")
                return joint == "or" || last.isNegated || isWhereabouts(test);
            rest = rest.subspan(length);
        }
        return false;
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
            if (word != "with")
                dropNegation();
            m_isAlternative = (word == "," || word == "and") && joinsAlternatives(word);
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
