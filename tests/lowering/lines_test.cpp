// Lines and dots that the software pipeline lowers, against the shapes that they stand for.
#include <numbers>

#include "lowering/canvas.h"

namespace helio::test {
namespace {

class Lines : public Canvas {
 protected:
  void setPattern(const Dashes& dashes, LineStyle style = LineStyle::Patterned) {
    context.set<Attribute::LinePattern>(std::make_shared<LinePattern>(dashes));
    context.set<Attribute::LineStyle>(style);
  }

  void setOutline(float width, Cap cap, Join join = Join::Device) {
    context.set<Attribute::LineWidthScaleFactor>(width);
    context.set<Attribute::LineCap>(cap);
    context.set<Attribute::LineJoin>(join);
  }

  static Shape rectangle(Vec2 a, Vec2 b, float width, float extension = 0) {
    const float length = std::hypot(b[0] - a[0], b[1] - a[1]);
    const Vec2 way = {(b[0] - a[0]) / length, (b[1] - a[1]) / length};
    return [=](float x, float y) {
      const float along = (x - a[0]) * way[0] + (y - a[1]) * way[1];
      const float across = (y - a[1]) * way[0] - (x - a[0]) * way[1];
      return along > -extension && along < length + extension && std::abs(across) < width / 2;
    };
  }

  static Shape unionOf(const std::vector<Shape>& shapes) {
    return [=](float x, float y) {
      return std::any_of(shapes.begin(), shapes.end(), [&](const Shape& one) { return one(x, y); });
    };
  }

  static Shape roundStroke(const Points& points, float width) {
    std::vector<Shape> parts = {disc(points[0], width / 2)};
    for (size_t i = 1; i < points.size(); ++i)
      parts.insert(parts.end(),
                   {disc(points[i], width / 2), rectangle(points[i - 1], points[i], width)});
    return unionOf(parts);
  }
};

TEST_F(Lines, AStippleRunsOnAlongAStripAndRestartsForSeparateLines) {
  setPattern({.lengths = {3, 2}, .alongMajorAxis = true});
  line({{0.5F, 1.5F}, {4.5F, 1.5F}, {12.5F, 1.5F}});
  line({{0.5F, 2.5F}, {4.5F, 2.5F}, {4.5F, 2.5F}, {12.5F, 2.5F}}, Topology::Lines);
  line({{12.5F, 3.5F}, {0.5F, 3.5F}});
  EXPECT_EQ(row(1, 0, 14), "###..###..##..");
  EXPECT_EQ(row(2, 0, 14), "###.###..###..");
  EXPECT_EQ(row(3, 0, 14), ".##..###..###.");
}

TEST_F(Lines, AStippleRunsOnThroughAVeryLongStrip) {
  setPattern({.lengths = {3, 4}, .alongMajorAxis = true});
  context.set<Attribute::Scissor>({0, 1, kSide, 2});
  Points points;
  for (int i = 0; i <= 5000; ++i) points.push_back({i % 2 == 0 ? 0.5F : 1.5F, 0.5F});
  points.insert(points.end(), {{0.5F, 1.5F}, {10.5F, 1.5F}});
  line(points);
  EXPECT_EQ(row(1, 0, 10), "....###...") << "5001 fragments come before, and 5001 % 7 is 3";
}

TEST_F(Lines, AStippleKeepsTheSolidLinesFragmentsByCount) {
  int moved = 0;
  for (int trial = 0; trial < 120; ++trial) {
    const int dash = trial % 2 == 0 ? 2 : 9;
    const int width = 1 + trial / 2 % 3;
    const Points ends = {anywhere(), anywhere()};
    const size_t major = std::abs(ends[1][1] - ends[0][1]) > std::abs(ends[1][0] - ends[0][0]);
    const auto fragmentsOf = [&](LineStyle style) {
      clear();
      setPattern({.lengths = {static_cast<float>(dash), 3}, .alongMajorAxis = true}, style);
      context.set<Attribute::LineWidthScaleFactor>(width);
      line(ends);
      std::vector<std::string> columns(kSide);
      for (int i = 0; i < kSide * kSide; ++i) {
        const int at[2] = {i % kSide, i / kSide};
        columns[at[major]] += row(at[1], at[0], at[0] + 1);
      }
      if (ends[1][major] < ends[0][major]) std::reverse(columns.begin(), columns.end());
      return columns;
    };
    std::vector<std::string> expected = fragmentsOf(LineStyle::Solid);
    const std::string blank(kSide, '.');
    int counter = 0;
    for (std::string& column : expected) {
      if (column != blank && counter++ % (dash + 3) >= dash) column = blank;
    }
    const std::vector<std::string> actual = fragmentsOf(LineStyle::Patterned);
    for (int i = 0; i < kSide; ++i) {
      if (actual[i] == expected[i]) continue;
      ++moved;
      ASSERT_TRUE(actual[i] == expected[i].substr(1) + '.' ||
                  actual[i].substr(1) + '.' == expected[i])
          << "trial " << trial << ":\n"
          << actual[i] << '\n'
          << expected[i];
    }
  }
  // A long dash is a line, whose ends snap: one column in hundreds may move a pixel.
  EXPECT_LE(moved, 4);
}

TEST_F(Lines, PatternsHaveOffsetsBalanceAndAnAlternateColour) {
  const auto drawn = [&](const Dashes& dashes, LineStyle style = LineStyle::Patterned) {
    clear();
    setPattern(dashes, style);
    line({{0.5F, 0.5F}, {12.5F, 0.5F}});
    return row(0, 0, 12);
  };
  context.set<Attribute::LineAltColor>({0, 1, 0, 1});
  EXPECT_EQ(drawn({.lengths = {3, 2}, .offset = 2}), "#..###..###.");
  EXPECT_EQ(drawn({.lengths = {3, 2}, .offset = -1}), ".###..###..#");
  EXPECT_EQ(drawn({.lengths = {0, 2, 1, 0}}), "..#..#..#..#");
  EXPECT_EQ(drawn({.lengths = {3, 1, 2}}), "###.##...#..");
  EXPECT_EQ(drawn({.lengths = {4, 2}, .balanced = true}), "##..####..##");
  EXPECT_EQ(drawn({.lengths = {4, 2}, .balanced = true, .balancedDash = 1}), ".####..####.");
  EXPECT_EQ(drawn({.lengths = {5, 6}}, LineStyle::AltPatterned), "#####oooooo#");
  for (const float bad : {0.0F, -1.0F, 1e-30F, NAN, INFINITY})
    EXPECT_EQ(drawn({.lengths = {bad, bad}}), "############") << bad;
}

TEST_F(Lines, XglMeasuresItsPatternAlongTheLine) {
  setPattern({.lengths = {10, 100}});
  line({{0.5F, 0.5F}, {40.5F, 30.5F}});
  EXPECT_FLOAT_EQ(totalInk(), 8);
}

TEST_F(Lines, CapsHaveTheirShapes) {
  for (int trial = 0; trial < 10; ++trial) {
    const Vec2 a = anywhere();
    const Vec2 b = anywhere();
    const float width = uniform(2, 11);
    for (const Cap cap : {Cap::Butt, Cap::Square, Cap::Round}) {
      clear();
      setOutline(width, cap);
      line({a, b});
      ASSERT_TRUE(cap == Cap::Round
                      ? shows(roundStroke({a, b}, width), 0.15F)
                      : shows(rectangle(a, b, width, cap == Cap::Butt ? 0 : width / 2)));
    }
  }
}

TEST_F(Lines, JoinsHaveTheirShapesAndDrawNoPixelTwice) {
  const Points bend = {{10, 10}, {40, 10}, {40, 40}};
  const auto drawn = [&](Join join, const Points& outerCorner) {
    clear();
    setOutline(8, Cap::Butt, join);
    line(bend);
    Points outline = {{40, 6}, {10, 6}, {10, 14}, {36, 14}, {36, 40}, {44, 40}, {44, 10}};
    outline.insert(outline.end(), outerCorner.begin(), outerCorner.end());
    return shows(evenOdd({outline}));
  };
  EXPECT_TRUE(drawn(Join::Miter, {{44, 6}}));
  EXPECT_TRUE(drawn(Join::Bevel, {}));
  context.set<Attribute::LineMiterLimit>(1.4F);
  EXPECT_TRUE(drawn(Join::Miter, {}));

  const Points zigzag = {{8, 50}, {20, 12}, {36, 40}, {55, 33}};
  clear();
  setOutline(7, Cap::Round, Join::Round);
  line(zigzag);
  EXPECT_TRUE(shows(roundStroke(zigzag, 7), 0.15F));
}

TEST_F(Lines, ALoopIsJoinedWhereItCloses) {
  setOutline(4, Cap::Butt, Join::Miter);
  line({{10, 10}, {30, 10}, {30, 30}, {10, 30}}, Topology::LineLoop);
  EXPECT_TRUE(shows(
      evenOdd({{{8, 8}, {32, 8}, {32, 32}, {8, 32}}, {{12, 12}, {28, 12}, {28, 28}, {12, 28}}})));
}

TEST_F(Lines, WideDashesHaveCapsAndTurnCorners) {
  setOutline(4, Cap::Round, Join::Round);
  setPattern({.lengths = {14, 10}});
  line({{8, 8}, {38, 8}, {38, 30}});
  EXPECT_TRUE(shows(
      unionOf({roundStroke({{8, 8}, {22, 8}}, 4), roundStroke({{32, 8}, {38, 8}, {38, 16}}, 4),
               roundStroke({{38, 26}, {38, 30}}, 4)}),
      0.15F));
}

TEST_F(Lines, SmoothOnesCoverTheirRectangles) {
  context.set<Attribute::LineAaBlendEq>(AaBlendEq::Coverage);
  for (int trial = 0; trial < 24; ++trial) {
    const Vec2 a = anywhere();
    const Vec2 b = trial % 3 == 0 ? Vec2{a[0] + uniform(1, 3), a[1] + 1} : anywhere();
    const float width = trial % 2 == 0 ? uniform(0.5F, 1.5F) : uniform(2, 9);
    clear();
    context.set<Attribute::LineWidthScaleFactor>(width);
    line({a, b});
    const float area = width * std::hypot(b[0] - a[0], b[1] - a[1]);
    ASSERT_NEAR(totalInk(), area, 0.03F * area + 0.7F) << "trial " << trial;
    ASSERT_TRUE(showsSmoothly(rectangle(a, b, width), 0.3F)) << "trial " << trial;
  }
}

TEST_F(Lines, ASmoothCurveOfTinySegmentsIsAnEvenRing) {
  context.set<Attribute::LineAaBlendEq>(AaBlendEq::Coverage);
  context.set<Attribute::LineWidthScaleFactor>(3);
  Points circle;
  for (int i = 0; i < 400; ++i) {
    const float angle = 2 * std::numbers::pi_v<float> * i / 400;
    circle.push_back({32 + 20 * std::cos(angle), 32 + 20 * std::sin(angle)});
  }
  line(circle, Topology::LineLoop);
  const auto ring = [](float x, float y) {
    return std::abs(std::hypot(x - 32, y - 32) - 20) < 1.5F;
  };
  EXPECT_TRUE(showsSmoothly(ring, 0.1F));
}

TEST_F(Lines, SmoothCapsAndJoinsLeaveNoSeams) {
  context.set<Attribute::LineAaBlendEq>(AaBlendEq::Coverage);
  setOutline(6, Cap::Round, Join::Round);
  const Points zigzag = {{8, 50}, {20, 12}, {36, 40}, {55, 33}};
  line(zigzag);
  EXPECT_TRUE(showsSmoothly(roundStroke(zigzag, 6), 0.25F));
}

TEST_F(Lines, MultisampledOnesAreRectanglesCutByLength) {
  clear(4);
  context.set<Attribute::LineWidthScaleFactor>(2.5F);
  setPattern({.lengths = {20, 20}, .alongMajorAxis = true});
  line({{8, 8}, {48, 38}});
  EXPECT_NEAR(totalInk(), 2.5 * 30, 1.5);
  EXPECT_TRUE(showsSmoothly(
      unionOf({rectangle({8, 8}, {24, 20}, 2.5F), rectangle({40, 32}, {48, 38}, 2.5F)}), 0.35F));
}

TEST_F(Lines, WildValuesDrawNothingOutOfPlace) {
  setPattern({.lengths = {3, 2}, .offset = NAN});
  for (const float wild : {NAN, INFINITY, -1e30F, 0.0F}) {
    for (const AaBlendEq smooth : {AaBlendEq::None, AaBlendEq::Coverage}) {
      for (const Cap cap : {Cap::Device, Cap::Round}) {
        context.set<Attribute::LineAaBlendEq>(smooth);
        context.set<Attribute::LineMiterLimit>(wild);
        setOutline(4, cap, Join::Miter);
        line({{5, 5}, {wild, 5}, {5, 5}, {5, 5}, {30, 5.001F}}, Topology::LineLoop);
      }
    }
  }
  for (int y = 16; y < kSide; ++y) ASSERT_EQ(row(y, 0, kSide), std::string(kSide, '.'));
}

class Dots : public Canvas {
 protected:
  void dot(const DotValue& style, Vec2 center) {
    context.set<Attribute::Dot>(style);
    draw(&OpsVec::li1MultiDot, Topology::Points, {center});
  }
};

TEST_F(Dots, SmoothOnesCoverTheirDiscs) {
  for (const float size : {1.0F, 1.5F, 2.0F, 3.7F, 8.0F, 15.0F}) {
    const Vec2 center = anywhere();
    clear();
    dot({.size = size, .smooth = true}, center);
    const float area = std::numbers::pi_v<float> * size * size / 4;
    EXPECT_NEAR(totalInk(), area, 0.02F * area + 0.2F) << size;
    EXPECT_TRUE(showsSmoothly(disc(center, size / 2), 0.25F)) << size;
  }
}

TEST_F(Dots, MultisampledOnesAreDiscsThatFadeBelowTheThreshold) {
  clear(4);
  dot({.size = 12}, {20, 20});
  EXPECT_TRUE(showsSmoothly(disc({20, 20}, 6), 0.35F));
  clear(4);
  dot({.size = 6, .fadeThreshold = 12}, {20, 20});
  EXPECT_NEAR(ink(20, 20), 0.25F, 0.01F);
  EXPECT_NEAR(ink(24, 20), 0.25F, 0.01F);
  EXPECT_EQ(ink(26, 20), 0);
}

TEST_F(Dots, ASpriteShowsItsTextureEitherWayUp) {
  const auto texels = std::make_shared<Image>(ImageShape{PixelFormat::Rgba, 2, 2});
  std::fill_n(texels->row<Rgba8>(0), 4, 0xFF00FF00);
  texels->row<Rgba8>(0)[0] = packColor(kInk);
  const TextureDesc texture = {
      .sampler = {.minFilter = Filter::Nearest, .magFilter = Filter::Nearest}, .images = {texels}};
  context.set<Attribute::Textures>(
      0, std::make_shared<Texture>(std::make_shared<TextureDesc>(texture)));
  context.set<Attribute::TextureEnvs>(0, {.rgb = {CombineOp::Replace}, .pointSprite = true});
  dot({.size = 4, .sprite = true}, {3, 3});
  dot({.size = 4, .sprite = true, .spriteTopDown = false}, {9, 3});
  EXPECT_EQ(row(5, 0, 12), "............");
  EXPECT_EQ(row(4, 0, 12), ".##oo..oooo.");
  EXPECT_EQ(row(1, 0, 12), ".oooo..##oo.");
}

}  // namespace
}  // namespace helio::test
