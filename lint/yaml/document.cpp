#include "lint/yaml/document.h"

#include <fmt/format.h>

#include <map>

#include "lint/base/limits.h"
#include "lint/base/strings.h"

namespace spacklint::yaml {

class Document::Builder {
 public:
  Builder(Document& document, const SourceFile& file)
      : document_(document), file_(file), events_(file.text()) {}

  /// Parses the file into the document. Throws Problem if the file cannot be read as YAML.
  void build() {
    if (events_.next().kind == Event::Kind::Document) {
      const Node* root = read(events_.next(), 0);
      if (const Event more = events_.next(); more.kind != Event::Kind::End)
        throw Problem{more.span, "it holds a second document"};
      document_.root_ = root;
    }
    scan_up_to(file_.text().size());
  }

 private:
  struct Anchored {
    const Node* node;
    /// The number of values in the anchored node, with its own aliases expanded.
    std::size_t size;
  };

  const Node* read(const Event& event, std::size_t depth) {
    if (depth > limits::kNesting)
      throw Problem{event.span, fmt::format("it nests deeper than {}", limits::kNesting), false};
    if (event.kind == Event::Kind::Alias) {
      const auto found = anchors_.find(event.anchor);
      if (found == anchors_.end())
        throw Problem{event.span, fmt::format("no anchor '{}' comes before", event.anchor)};
      count(found->second.size, event.span);
      return found->second.node;
    }
    const std::size_t before = size_;
    count(1, event.span);
    Node& node = document_.nodes_.emplace_back();
    if (event.kind == Event::Kind::Scalar) {
      read_scalar(event, node);
    } else {
      node.kind = event.kind == Event::Kind::List ? Node::Kind::List : Node::Kind::Map;
      node.place = {&file_, {event.span.begin, file_.line_at(event.span.begin).end}};
      for (Event item; (item = events_.next()).kind != Event::Kind::Close;)
        node.items.push_back(read(item, depth + 1));
      if (node.kind == Node::Kind::Map) pair_up(node);
    }
    if (!event.anchor.empty()) anchors_[event.anchor] = {&node, size_ - before};
    return &node;
  }

  void count(std::size_t values, Span span) {
    size_ += values;
    if (size_ > limits::kYamlValues)
      throw Problem{span, fmt::format("it has over {} values", limits::kYamlValues), false};
  }

  void read_scalar(const Event& event, Node& node) {
    node.place = {&file_, event.span};
    node.is_plain = event.is_plain;
    node.kind = event.is_plain ? kind_of_plain(event.value) : Node::Kind::String;
    const std::string_view written = node.place.text();
    scan_up_to(event.span.begin);
    if (event.is_plain) refuse_tab(event.span);
    scanned_ = std::max(scanned_, event.span.end);
    const std::size_t start = written.rfind(event.value);
    if (start != std::string_view::npos) {
      node.text = {written.substr(start, event.value.size()), node.place};
    } else {
      static constexpr Segment kNoSegment;
      node.text = {document_.strings_.emplace_back(event.value), node.place, &kNoSegment};
    }
    node.overrides = event.value.ends_with(':') && !contains(event.value, "@");
    if (node.overrides) node.text.value.remove_suffix(1);
  }

  /// Turns a map's keys and values, which were read as items, into its entries.
  void pair_up(Node& map) {
    std::map<std::string_view, std::size_t> places;
    std::vector<const Node*> merged;
    for (std::size_t i = 0; i < map.items.size(); i += 2) {
      const Node::Entry entry{map.items[i], map.items[i + 1]};
      if (entry.key->kind >= Node::Kind::List)
        throw Problem{entry.key->place.span, "a key is a list or a map"};
      if (entry.key->is_plain && entry.name() == "<<") {
        std::ranges::copy(entry.value->as_list(), std::back_inserter(merged));
      } else if (const auto [at, is_new] = places.try_emplace(entry.name(), map.entries.size());
                 is_new) {
        map.entries.push_back(entry);
      } else {
        document_.repeated_keys_.push_back({map.entries[at->second].key, entry.key});
        map.entries[at->second] = entry;
      }
    }
    map.items.clear();
    for (const Node* other : merged) {
      if (other->kind != Node::Kind::Map) throw Problem{other->place.span, "`<<` needs a map"};
      for (const Node::Entry& entry : other->entries) {
        if (places.try_emplace(entry.name()).second) map.entries.push_back(entry);
      }
    }
    std::ranges::sort(map.sorted_entries = map.entries, {}, &Node::Entry::name);
  }

  /// Throws Problem if `span` has a tab. Spack's YAML parser accepts a tab only in quotes, in a
  /// block scalar or in a comment.
  void refuse_tab(Span span) const {
    const std::size_t tab = file_.text(span).find('\t');
    if (tab == std::string_view::npos) return;
    throw Problem{Span::of(span.begin + tab, span.begin + tab + 1), "a tab cannot stand here"};
  }

  /// Scans the text between scalars, up to `end`, for comments and tabs, which libyaml does not
  /// report.
  void scan_up_to(std::uint32_t end) {
    while (scanned_ < end) {
      const std::size_t mark = file_.text({scanned_, end}).find('#');
      const std::uint32_t stop = mark == std::string_view::npos ? end : scanned_ + mark;
      refuse_tab({scanned_, stop});
      scanned_ = stop == end ? end : file_.line_at(stop).end;
      if (stop != end) document_.comments_.push_back({stop, scanned_});
    }
  }

  Document& document_;
  const SourceFile& file_;
  Events events_;
  std::map<std::string, Anchored> anchors_;
  std::size_t size_ = 0;
  std::uint32_t scanned_ = 0;
};

Document::Document(const SourceFile& file) : root_(&nodes_.emplace_back()) {
  try {
    if (const std::size_t at = find_invalid_utf8(file.text()); at != std::string_view::npos)
      throw Problem{Span::of(at, at + 1), "it is not UTF-8; save it as UTF-8"};
    Builder(*this, file).build();
  } catch (Problem& problem) {
    problem_ = std::move(problem);
    root_ = &nodes_.front();
    repeated_keys_.clear();
  }
}

}  // namespace spacklint::yaml
