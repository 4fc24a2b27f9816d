#include "worlds/files/in_memory.h"

namespace odeon {
namespace {

using testing::HasSubstr;

// "a-b a>c", with any properties in brackets.
std::string EdgesOf(const std::string& text) {
  const WorldParts parts = Read(text);
  std::string edges;
  for (const Edge& edge : parts.edges) {
    edges += (edges.empty() ? "" : " ") + parts.nodes[edge.from].id;
    edges += (edge.directed ? ">" : "-") + parts.nodes[edge.to].id;
    for (const auto& [name, value] : edge.properties)
      edges.append("[" + name).append("=" + value + "]");
  }
  return edges;
}

std::string GraphMl(const std::string& content) {
  return "<graphml><graph>\n" + content + "</graph></graphml>";
}

TEST(EdgeList, LoopsAndParallelEdgesAreKept) {
  EXPECT_EQ(EdgesOf("####\n1  2\n2\t1 # back\n1 1 3 1999"), "1-2 2-1 1-1[column4=1999][weight=3]");
}

TEST(EdgeList, AHeaderNamesTheColumns) {
  EXPECT_EQ(
      EdgesOf(
          "Routes\n\nid,Target,Source,Type\n7,\"a, \"\"b\"\"\",New York,Directed\n,,,\n8,c,d,\n"),
      "New York>a, \"b\"[Type=Directed][id=7] d-c[id=8]");
  EXPECT_EQ(EdgesOf("here;there;km\na;b;3\n"), "a-b[km=3]");
  EXPECT_EQ(EdgesOf("source a\nsource target\n"), "source-a source-target");
  EXPECT_EQ(EdgesOf("u v\n1 2\n"), "1-2");
  EXPECT_EQ(EdgesOf("a b\nb c\n"), "a-b b-c");
  EXPECT_EQ(EdgesOf("%%MatrixMarket matrix coordinate\n2 2 1\n1 2\n"), "1-2");
}

TEST(EdgeList, ADictionaryGivesProperties) {
  EXPECT_EQ(EdgesOf("a b {'weight': 2, 'via': 'x, y}', 'at': (1, 2)}\nb c {}"),
            "a-b[at=(1, 2)][via=x, y}][weight=2] b-c");
}

TEST(EdgeList, ADecimalCommaIsReadUnlessItCouldSetOffThousands) {
  EXPECT_EQ(EdgesOf("1;2;0,5\n2;3;1,25"), "1-2[weight=0.5] 2-3[weight=1.25]");
  EXPECT_THAT(Refusal("1;2;1\n2;3;1\n3;4;1,250"), HasSubstr("line 3: \"3;4;1,250\": the weight"));
}

TEST(EdgeList, AMistakeIsNamedWithItsLine) {
  EXPECT_EQ(Refusal("1 2\n2 3\n4\n"),
            "maps/world: line 3: \"4\": an edge needs a source and a target");
  EXPECT_THAT(Refusal("1 2\n2 3 {'a': 1\n"), HasSubstr("no closing }"));
  EXPECT_THAT(Refusal("1 2\n2 \"3\n"), HasSubstr("quote is not closed"));
  EXPECT_THAT(Refusal("1 2 1\n2 3 1\n3 4 NaN\n"), HasSubstr("the weight \"NaN\""));
  EXPECT_THAT(Refusal("# none\n", {}, "a.edgelist"), HasSubstr("no edges"));
  EXPECT_LT(Refusal("1 2\n2 3\n" + Repeated("é", 9999)).size(), 200);
}

TEST(GraphMl, NestedGraphsAreLaidFlatWithTheirOwnDirection) {
  EXPECT_EQ(EdgesOf(GraphMl(
                "<node id='a'><graph edgedefault='directed'><node id='b'><port name='p'/></node>"
                "<edge source='b' target='b'/></graph></node><edge source='a' target='b'/>")),
            "b>b a-b");
}

TEST(GraphMl, EachGraphIsALevelAndPrefixesDoNotMatter) {
  const Levels levels = ReadLevels(
      "<g:graphml><g:key id='k' attr.name='era'><g:default>old</g:default></g:key>"
      "<g:graph><g:node id='a'/></g:graph><g:graph><g:data key='k'>new</g:data><g:node id='b'>"
      "<g:data "
      "key='y'><y:Shape><y:NodeLabel>Bay</y:NodeLabel></y:Shape></g:data></g:node></g:graph></"
      "g:graphml>");
  ASSERT_EQ(levels.size(), 2);
  EXPECT_EQ(levels[1]->parts().properties, (Properties{{"era", "new"}}));
  EXPECT_EQ(levels[1]->parts().nodes[0].properties, (Properties{{"era", "old"}, {"label", "Bay"}}));
}

TEST(GraphMl, AMistakeIsNamedWithItsLine) {
  EXPECT_EQ(Refusal(GraphMl("<node id='a'/>\n<edge source='a' target='z'/>")),
            "maps/world: line 3: edge: the target \"z\" is the id of no node");
  EXPECT_THAT(Refusal(GraphMl("<node id='a'/>\n<node id='a'/>")),
              HasSubstr("line 3: node \"a\": an earlier"));
  EXPECT_THAT(Refusal(GraphMl("<node/>")), HasSubstr("\"id\" is missing"));
  EXPECT_THAT(Refusal(GraphMl("<hyperedge/>")), HasSubstr("no hyperedges"));
  EXPECT_THAT(Refusal(GraphMl("")), HasSubstr("no nodes"));
  EXPECT_THAT(Refusal(GraphMl("<node id='a'>\n")), HasSubstr("line 3: the XML is broken"));
}

TEST(GraphMl, NamesBecomeValidUtf8) {
  EXPECT_EQ(Read(GraphMl("<node id='a&#xD800;'/>")).nodes[0].id, "a???");
  EXPECT_EQ(Read("<?xml version='1.0' encoding='ISO-8859-2'?>" + GraphMl("<node id='\xa3'/>"))
                .nodes[0]
                .id,
            "Ł");
}

TEST(GraphMl, NoEntityIsExpandedAndNoDtdIsAskedFor) {
  EXPECT_THAT(Refusal("<!DOCTYPE g [<!ENTITY e SYSTEM 'other'>]>" + GraphMl("<node id='&e;'/>")),
              HasSubstr("entities are not expanded"));
  EXPECT_EQ(Read("<!DOCTYPE g SYSTEM 'absent.dtd'>" + GraphMl("<node id='a'/>")).nodes.size(), 1);
}

}  // namespace
}  // namespace odeon
