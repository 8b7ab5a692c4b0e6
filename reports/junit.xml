<?xml version="1.0" encoding="utf-8"?>
<testsuites name="dispersion" time="72.518" tests="102" failures="0" errors="0">
  <testsuite name="dispersion" time="72.518" tests="102" failures="0" errors="0">
    <properties>
      <property name="profile" value="quick" />
      <property name="seed" value="0" />
    </properties>
    <testcase name="lemma1.left" classname="lemma1" time="0.305">
      <system-out>lemma1.left: proved
    repeat: dispersion verify lemma1.left --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="lemma1.right" classname="lemma1" time="0.346">
      <system-out>lemma1.right: proved
    gap = 1/524288
    threshold = ≈1.000000000
    rise: ≈1.9073486328125000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002887007400282473172e-6 ≥ 1/524288 ≈ 1.9073486328125000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000e-6 holds
    repeat: dispersion verify lemma1.right --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="lemma1.stop-rule" classname="lemma1" time="0.190">
      <system-out>lemma1.stop-rule: supported
    gap = 3/10
    threshold = 36028797018963967/2^55
    rise: 9·(2/3)^(36028797018963967/2^55)/5 - 9/10 ≈ 0.3000000000000000135047009611143703808738 ≥ 3/10 holds
    repeat: dispersion verify lemma1.stop-rule --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="lemma1.best-of" classname="lemma1" time="0.041">
      <system-out>lemma1.best-of: refuted
    gap = 1
    threshold = 1/2
    x = {capacity 1; items (value, size): (2, 1), (1, 1/4)}
    by_score = {2 on [0, 1/2); 1 on [1/2, 1]}
    better_of_two = [2]
    pieces: 1 = 2 is false
    replay: dispersion replay reports/witnesses/lemma1.best-of.json</system-out>
    </testcase>
    <testcase name="lemma1.float64" classname="lemma1" time="0.065">
      <system-out>lemma1.float64: refuted
    gap = 1
    threshold = 1/54
    x = {capacity 1; items (value, size): (2, 1), (1, 1/2^54)}
    value packed in float64, and exactly: 3 = 1 is false
    replay: dispersion replay reports/witnesses/lemma1.float64.json</system-out>
    </testcase>
    <testcase name="adversary.step.printed" classname="adversary" time="0.045">
      <system-out>adversary.step.printed: refuted
    coins = [False, False, False]
    thresholds = [1/2, 1/4, 0]
    least threshold: 0 &lt; 0 is false
    ends of the interval that wins every round: 0 &lt; 0 is false
    replay: dispersion replay reports/witnesses/adversary.step.printed.json</system-out>
    </testcase>
    <testcase name="adversary.step" classname="adversary" time="0.672">
      <system-out>adversary.step: supported
    coins = [False, False, False, True, False, False, False, True, True, True, True, False, … (1,000 in all)]
    gap = 10/9
    thresholds = [1/2, 1/4, 1/8, 1/16, 3/32, 5/64, 9/128, 17/256, 35/512, 71/1024, 143/2048, 287/4096, … (1,000 in all)]
    ends of the interval that wins every round: ≈0.069994801987488506860642622974259379099219993600803468277086789446936777738435892563664813366106216394654183985429071020443031777078404504358708574573948326323232668217666219517038607486598154027322993253789764827635034690687015371404628120634380338781971361705534677282262363799132519442112683640558557627356989416668804 &lt; ≈0.069994801987488506860642622974259379099219993600803468277086789446936777738435892563664813366106216394654183985429071020443031777078404504358708574573948326323232668217666219517038607486598154027322993253789764827635034690687015371404628120634380338781971361705534677282262363799132519442112683640558650953718839738556703 holds
    repeat: dispersion verify adversary.step --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="adversary.regret.pathwise" classname="adversary" time="0.042">
      <system-out>adversary.regret.pathwise: refuted
    gap = 1
    rounds = [(False, 0)]
    utilities = [{2 on [0, 1/2); 1 on [1/2, 1]}]
    regret: 0 ≥ 1/2 is false
    replay: dispersion replay reports/witnesses/adversary.regret.pathwise.json</system-out>
    </testcase>
    <testcase name="adversary.regret" classname="adversary" time="0.454">
      <system-out>adversary.regret: supported
    rounds = 1
    gap = 1
    player = AtThreshold()
    expected regret: 1/2 ≥ 1/2 holds
    repeat: dispersion verify adversary.regret --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="adversary.clusters" classname="adversary" time="0.187">
      <system-out>adversary.clusters: supported
    coins = [False]
    skipped = 0
    j = 1
    count: 1 ≥ 1 holds
    repeat: dispersion verify adversary.clusters --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="dispersion.zero" classname="dispersion" time="0.641">
      <system-out>dispersion.zero: supported
    utilities = [{1 on [0, 263299/1000000); 2/7 on [263299/1000000, 1]}, {1 on [0, ≈0.8750000000); 7/12 on [≈0.8750000000, 1]}, {3/7 on [0, 4417424211209/16777216000000); 9/11 on [4417424211209/16777216000000, 1]}, {1 on [0, 7/8); 2/5 on [7/8, 1]}, {1 on [0, 1077/65536); 3/5 on [1077/65536, 263299/1000000); 4/11 on [263299/1000000, 1]}, {0 on [0, 263299/1000000); 3/8 on [263299/1000000, 1]}, {6/11 on [0, 5466000211209/16777216000000); 1/7 on [5466000211209/16777216000000, 7/8); 4/9 on [7/8, ≈0.8750000000); 0 on [≈0.8750000000, 1]}, {0 on [0, 5/6); 1 on [5/6, 7/8); 0 on [7/8, 1]}]
    radius = 1
    count: 8 ≤ 8 holds
    repeat: dispersion verify dispersion.zero --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="dispersion.sublinear.printed" classname="dispersion" time="0.674">
      <system-out>dispersion.sublinear.printed: refuted
    pattern = [True]
    T = (4, 16, 64)
    regret = [≈4.036356306, ≈16.09590684, ≈64.12220080]
    gap = 1
    least regret per round: ≈1.001909388 &lt; 1/2 is false
    replay: dispersion replay reports/witnesses/dispersion.sublinear.printed.json</system-out>
    </testcase>
    <testcase name="dispersion.sublinear" classname="dispersion" time="0.190">
      <system-out>dispersion.sublinear: proved
    T = 34
    beta = 1
    d = 1
    L = 0
    c = 7
    m = 2
    bound: 7·(ln 34)^2 + √(17·ln 34) ≈ 94.78914755 ≤ (e^(-1))^2·√426496 + 34^(3/4)·e^(-1/2) ≈ 96.92303509 holds
    repeat: dispersion verify dispersion.sublinear --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="dispersion.needs-randomness.printed" classname="dispersion" time="0.514">
      <system-out>dispersion.needs-randomness.printed: refuted
    base = 2
    thresholds = [0, 1/2, 1/4, 3/4, 1/8, 5/8, 3/8, 7/8]
    T = (4, 16, 64, 256)
    count = [2, 2, 2, 2]
    allowed = [3, 3, 3, 3]
    2 + s(T) against count(1/T), where they come closest: 3 &lt; 2 is false
    replay: dispersion replay reports/witnesses/dispersion.needs-randomness.printed.json</system-out>
    </testcase>
    <testcase name="dispersion.deterministic" classname="dispersion" time="0.124">
      <system-out>dispersion.deterministic: supported
    rounds = 2
    radius = 1/2^131
    base = 2
    count: 1 ≤ ≈1.000000000000000000000000000000000000001 holds
    repeat: dispersion verify dispersion.deterministic --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="sampler.distribution" classname="sampler" time="0.375">
      <system-out>sampler.distribution: supported
    utilities = [{1 on [0, 833333/1000000); 0 on [833333/1000000, 1]}, {1 on [0, 833333/1000000); 1/12 on [833333/1000000, 1]}, {1 on [0, 1/2^44); 1/5 on [1/2^44, 833333/1000000); 1 on [833333/1000000, 1]}, {0 on [0, 1/2^44); 1 on [1/2^44, 1]}]
    rate = 64
    scale = 1
    bits = 5
    piece = (833333/1000000, 1)
    with the others: 1 ≥ ≈0.9999999999999999998116818226426088211193 holds
    repeat: dispersion verify sampler.distribution --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="sampler.near-ties" classname="sampler" time="0.392">
      <system-out>sampler.near-ties: supported
    repeat: dispersion verify sampler.near-ties --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="sampler.draws" classname="sampler" time="0.549">
      <system-out>sampler.draws: supported
    repeat: dispersion verify sampler.draws --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="sampler.weighted-majority" classname="sampler" time="0.136">
      <system-out>sampler.weighted-majority: supported
    repeat: dispersion verify sampler.weighted-majority --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.upper.printed" classname="theorem1" time="0.265">
      <system-out>theorem1.upper.printed: refuted
    plays = [({0 on [0, 1]}, 0), ({0 on [0, 1/2); 1 on [1/2, 1]}, 0)]
    rate = 1
    W_1 = 1
    realised_payoff = 0
    W_T: 1/2 + e/2 ≈ 1.859140914 ≤ 1 is false
    replay: dispersion replay reports/witnesses/theorem1.upper.printed.json</system-out>
    </testcase>
    <testcase name="theorem1.upper" classname="theorem1" time="0.376">
      <system-out>theorem1.upper: supported
    scenario = Scenario(utilities=[{1 on [0, 1/3); 0 on [1/3, 1]}], rate=11/8, comparator=1/6, radius=341/2048)
    expected_payoff = ≈0.3333333333
    by Hoeffding's lemma: ≈0.2272984645 ≤ 121/512 holds
    repeat: dispersion verify theorem1.upper --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.payoff" classname="theorem1" time="0.302">
      <system-out>theorem1.payoff: supported
    scenario = Scenario(utilities=[{0 on [0, 4]}, {3/4 on [0, 1/2^73); 9/11 on [1/2^73, 4]}], rate=15/4096, comparator=37778931862957161709569/2^74, radius=38647847295805176428887041/2^84)
    λ Σ P_t against ln(W_T / W_0): ≈0.002996271306818181818181811572598088621050 ≤ ln((e^(45/16384)/2^73 + 37778931862957161709567·e^(135/45056)/2^73)/4) ≈ 0.002996271306818181818181811573423145638896 holds
    repeat: dispersion verify theorem1.payoff --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.ball" classname="theorem1" time="0.888">
      <system-out>theorem1.ball: supported
    scenario = Scenario(utilities=[{0 on [-1, -1/5); 1 on [-1/5, 1]}, {3/4 on [-1, -1/5); 1 on [-1/5, 1]}, {1 on [-1, -1/5); 0 on [-1/5, 2/25); 8/9 on [2/25, 1]}], rate=20, comparator=27/50, radius=23529/51200)
    slope = 499999/1000000
    fall on the ball: 35293429413/102400000000 ≈ 0.3446623966 ≤ 35293429413/102400000000 ≈ 0.3446623966 holds
    repeat: dispersion verify theorem1.ball --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.lower.printed" classname="theorem1" time="0.664">
      <system-out>theorem1.lower.printed: refuted
    utilities = [{1 on [0, 1]}, {1 on [0, 1]}]
    rate = 1/3
    ends = [0, 1]
    U = 2
    S = 0
    W_T: e^(2/3) ≈ 1.947734041 ≥ 2 is false
    replay: dispersion replay reports/witnesses/theorem1.lower.printed.json</system-out>
    </testcase>
    <testcase name="theorem1.lower" classname="theorem1" time="0.293">
      <system-out>theorem1.lower: supported
    scenario = Scenario(utilities=[{1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, … (38 in all)], rate=7/4, comparator=1/4, radius=1023/4096)
    U = 21
    S = 0
    W_T: e^(147/4)/2 + e^(119/4)/2 ≈ 4.567599946e+15 ≥ 1023·e^(147/4)/2048 ≈ 4.558982145e+15 holds
    repeat: dispersion verify theorem1.lower --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.initial-weight.printed" classname="theorem1" time="0.060">
      <system-out>theorem1.initial-weight.printed: refuted
    utility = {0 on [0, 1/2); 1 on [1/2, 1]}
    rate = 1
    W_1 against the ball's volume: 1/2 + e/2 ≈ 1.859140914 ≤ 1 is false
    replay: dispersion replay reports/witnesses/theorem1.initial-weight.printed.json</system-out>
    </testcase>
    <testcase name="theorem1.initial-weight" classname="theorem1" time="0.033">
      <system-out>theorem1.initial-weight: supported
    length = 1/32
    rate = 1
    place = 5/11
    R = 3/176
    W_0: 1/32 ≤ 3/88 holds
    repeat: dispersion verify theorem1.initial-weight --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.volume.printed" classname="theorem1" time="0.031">
      <system-out>theorem1.volume.printed: refuted
    comparator = 0
    radius = 1/2
    R = 1/2
    share of the domain: 1/2 ≥ 1 is false
    replay: dispersion replay reports/witnesses/theorem1.volume.printed.json</system-out>
    </testcase>
    <testcase name="theorem1.volume" classname="theorem1" time="0.169">
      <system-out>theorem1.volume: supported
    pointed = (Box(sides=[1]), [0])
    reach = 1/2
    radius = 1/2
    share of the domain: 1/2 ≥ 1/2 holds
    repeat: dispersion verify theorem1.volume --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.any-domain.printed" classname="theorem1" time="0.086">
      <system-out>theorem1.any-domain.printed: refuted
    point = 2
    inside = 0
    outside = 1
    rounds = 3
    regret and bound at T = 30 = (30, 1 + √(15·ln 60) ≈ 8.836783041)
    regret and bound at T = 300 = (300, 1 + √(150·ln 600) ≈ 31.97643376)
    regret: 3 ≤ 1 + √((3/2)·ln 6) ≈ 2.639402087 is false
    replay: dispersion replay reports/witnesses/theorem1.any-domain.printed.json</system-out>
    </testcase>
    <testcase name="theorem1.rate" classname="theorem1" time="0.112">
      <system-out>theorem1.rate: proved
    rounds = 1000000
    log_ratio = 823/50
    slack = 4405/512
    rate = 3/256
    best_rate = √(823/6250000) ≈ 0.01147519063
    against another rate: √8230000 + 4405/512 ≈ 2877.401173 ≤ 110516503/38400 ≈ 2878.033932 holds
    repeat: dispersion verify theorem1.rate --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.regret" classname="theorem1" time="1.478">
      <system-out>theorem1.regret: supported
    scenario = Scenario(utilities=[{1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, … (200 in all)], rate=18387828736/282429536481, comparator=1/12, radius=341/4096)
    regret = ≈28.62842786
    bound = 459695718400/282429536481 + (282429536481/18387828736)·ln(2048/341) ≈ 29.16334776
    A = ln(2048/341) ≈ 1.792736509
    S = 0
    regret − S: ≈28.62842786 ≤ 459695718400/282429536481 + (282429536481/18387828736)·ln(2048/341) ≈ 29.16334776 holds
    repeat: dispersion verify theorem1.regret --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.regret.reported" classname="theorem1" time="0.112">
      <system-out>theorem1.regret.reported: supported
    scenario = Scenario(utilities=[{0 on [0, 5/6); 1 on [5/6, 1]}, {0 on [0, 5/6); 1 on [5/6, 1]}, {0 on [0, 5/6); 1 on [5/6, 1]}, {0 on [0, 5/6); 1 on [5/6, 1]}, {0 on [0, 5/6); 1 on [5/6, 1]}, {0 on [0, 5/6); 1 on [5/6, 1]}, {0 on [0, 5/6); 1 on [5/6, 1]}, {0 on [0, 5/6); 1 on [5/6, 1]}, {0 on [0, 5/6); 1 on [5/6, 1]}, {0 on [0, 5/6); 1 on [5/6, 1]}, {0 on [0, 5/6); 1 on [5/6, 1]}, {0 on [0, 5/6); 1 on [5/6, 1]}, … (33 in all)], rate=26214400/129140163, comparator=11/12, radius=341/4096)
    stretch = 100
    expected regret: ≈921.2341930 ≤ 100·(36044800/43046721 + (129140163/26214400)·ln 6) ≈ 966.4097264 holds
    repeat: dispersion verify theorem1.regret.reported --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.regret.realised" classname="theorem1" time="0.295">
      <system-out>theorem1.regret.realised: supported
    scenario = Scenario(utilities=[{1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, … (45 in all)], rate=2979789687/2^31, comparator=9/16, radius=1023/16384)
    delta = 1/2
    trial = Trial(seed=4700017964468221, scale=1)
    samples = 4000
    limit = ≈13.25357194
    share of runs past the limit: 0.02075 ≤ 1/2 is not rejected
    repeat: dispersion verify theorem1.regret.realised --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.regret.knapsack" classname="theorem1" time="1.367">
      <system-out>theorem1.regret.knapsack: supported
    source = Source(items=2, capacity=2, density=1, target=0, adaptive=True)
    rounds = 1000
    trial = Trial(seed=5312646777192535, scale=1)
    samples = 3
    H = 2
    rate = 0.23507880004767998
    mean regret: 9.489412096925344 ≤ 2·((3/2)·ln 2 + (1/3)·ln 1000 + √(3·ln 2·ln 1000) + √(500·ln 1000)) ≈ 131.8040575 is not rejected
    repeat: dispersion verify theorem1.regret.knapsack --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="critical.formula" classname="critical" time="0.376">
      <system-out>critical.formula: proved
    repeat: dispersion verify critical.formula --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="critical.breakpoints" classname="critical" time="0.632">
      <system-out>critical.breakpoints: supported
    instance = {capacity ≈15.00000000; items (value, size): (4/3, 3), (10/3, 3), (422550200076076467165567735125/2^97, 9), (5, 13)}
    breakpoints: 2 ≤ 6 holds
    repeat: dispersion verify critical.breakpoints --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="theorem2.capacity-one" classname="theorem2" time="0.240">
      <system-out>theorem2.capacity-one: supported
    repeat: dispersion verify theorem2.capacity-one --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="theorem2.hypotheses" classname="theorem2" time="0.071">
      <system-out>theorem2.hypotheses: supported
    repeat: dispersion verify theorem2.hypotheses --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="theorem2.interval" classname="theorem2" time="0.919">
      <system-out>theorem2.interval: supported
    source = Source(items=2, capacity=2, density=1, target=0, adaptive=False)
    offset = 0
    reach = 1/4
    trial = Trial(seed=6057390075270949, scale=1)
    samples = 1200
    radius = 1/4
    critical values a round: 0.16666666666666666 ≤ (1/4)·ln 2 ≈ 0.1732867951 is not rejected
    repeat: dispersion verify theorem2.interval --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="theorem2.half" classname="theorem2" time="1.018">
      <system-out>theorem2.half: supported
    source = Source(items=2, capacity=2, density=1, target=0, adaptive=False)
    rounds = 20000
    beta = 1/3
    trial = Trial(seed=3691039106189088, scale=1)
    samples = 1
    radius = 1/28
    mean of count(ε): 493.0 ≤ 1 + √(10000·ln 80000) + (20000/7)·ln 2 ≈ 2317.423223 is not rejected
    repeat: dispersion verify theorem2.half --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="theorem2.one" classname="theorem2" time="0.921">
      <system-out>theorem2.one: supported
    source = Source(items=2, capacity=2, density=1, target=0, adaptive=True)
    rounds = 20000
    beta = 1/2
    trial = Trial(seed=269096006387627, scale=1)
    samples = 1
    radius = 1/142
    mean of count(ε): 113.0 ≤ (1/3)·ln 142 + (15000/71)·ln 2 + √((30000/71)·ln 2·ln 142) ≈ 186.1894943 is not rejected
    repeat: dispersion verify theorem2.one --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="theorem2.dependent-items.printed" classname="theorem2" time="2.779">
      <system-out>theorem2.dependent-items.printed: refuted
    rounds = 12
    capacity = 4
    b = 2
    radius = 1/1000
    trial = Trial(seed=7414011316254597, scale=8)
    samples = 256
    excess over the bound, by T = {12: 6, 48: 35, 192: 161, 768: 694}
    mean of count(ε): 12.0 ≤ 1 + √(6·ln 48) + (24/125)·ln 4 ≈ 6.085629697 is rejected (p ≤ 5.9e-75)
    replay: dispersion replay reports/witnesses/theorem2.dependent-items.printed.json</system-out>
    </testcase>
    <testcase name="theorem2.dependent-rounds.printed" classname="theorem2" time="0.569">
      <system-out>theorem2.dependent-rounds.printed: refuted
    rounds = 13
    capacity = 4
    b = 3
    radius = 1/1000
    trial = Trial(seed=3905281731283639, scale=8)
    samples = 256
    excess over the bound, by T = {13: 6, 52: 37, 208: 170, 832: 731}
    mean of count(ε): 13.0 ≤ 1 + √((13/2)·ln 52) + (117/250)·ln 4 ≈ 6.716633842 is rejected (p ≤ 6.9e-73)
    replay: dispersion replay reports/witnesses/theorem2.dependent-rounds.printed.json</system-out>
    </testcase>
    <testcase name="lemma2.bound" classname="lemma2" time="0.154">
      <system-out>lemma2.bound: supported
    rounds = 10000
    steps = RandomSteps(sites=3, jumps=2)
    radius = 1/4
    trial = Trial(seed=4842753596591365, scale=1)
    samples = 4
    M = 10000
    mean of count(ε), by Hoeffding: 10000.0 ≤ 10001 + √(5000·ln 40000) ≈ 10231.18074 is not rejected
    repeat: dispersion verify lemma2.bound --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="lemma2.maximum" classname="lemma2" time="0.100">
      <system-out>lemma2.maximum: supported
    terms = 19
    chance = 1/1000
    sums = 1
    mean of the largest: 19/1000 ≤ 19/1000 holds
    repeat: dispersion verify lemma2.maximum --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="lemma2.dependent" classname="lemma2" time="0.356">
      <system-out>lemma2.dependent: refuted
    rounds = 10
    sites = 99
    draws = 1
    radius = 1/200
    trial = Trial(seed=5132390542218059, scale=8)
    samples = 256
    excess over the bound, by T = {10: 5, 40: 29, 160: 136, 640: 585}
    mean of count(ε): 10.0 ≤ 109/99 + √(5·ln 20) ≈ 4.971237661 is rejected (p ≤ 3.6e-77)
    replay: dispersion replay reports/witnesses/lemma2.dependent.json</system-out>
    </testcase>
    <testcase name="density.bound" classname="density" time="0.789">
      <system-out>density.bound: supported
    first = {1 on [0, 1]}
    second = {1 on [0, 1]}
    sizes = Sizes(first=2, second=1, capacity=2)
    b = 1
    peak density of the critical value: (1/2)·ln 2 ≈ 0.3465735903 ≤ (1/2)·ln 2 ≈ 0.3465735903 holds
    repeat: dispersion verify density.bound --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="density.sharp" classname="density" time="1.079">
      <system-out>density.sharp: supported
    first = {1 on [0, 1]}
    second = {1 on [0, 1]}
    sizes = Sizes(first=2, second=1, capacity=2)
    b = 1
    peak density of the critical value: (1/2)·ln 2 ≈ 0.3465735903 ≤ (1/2)·ln 2 ≈ 0.3465735903 holds
    repeat: dispersion verify density.sharp --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="density.bound.transcript" classname="density" time="2.167">
      <system-out>density.bound.transcript: refuted
    first = {0 on [0, 1/2); 2 on [1/2, 1]}
    second = {0 on [0, 1/2); 2 on [1/2, 1]}
    sizes = Sizes(first=2, second=1, capacity=2)
    b = √2 ≈ 1.414213562
    peak density of the critical value: (3/2)·ln 2 ≈ 1.039720771 ≤ ln 2 ≈ 0.6931471806 is false
    replay: dispersion replay reports/witnesses/density.bound.transcript.json</system-out>
    </testcase>
    <testcase name="density.sampled" classname="density" time="0.526">
      <system-out>density.sampled: supported
    repeat: dispersion verify density.sampled --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="density.gaussian" classname="density" time="0.557">
      <system-out>density.gaussian: proved
    mean = 1
    deviation = 1
    offset = 0
    density: √(1/(2·π)) ≈ 0.3989422804 ≤ √(1/(2·π)) ≈ 0.3989422804 holds
    repeat: dispersion verify density.gaussian --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="density.gaussian.truncated" classname="density" time="0.058">
      <system-out>density.gaussian.truncated: refuted
    mean = 1
    deviation = 1
    density at the mean: ≈1.168737135 ≤ √(1/(2·π)) ≈ 0.3989422804 is false
    replay: dispersion replay reports/witnesses/density.gaussian.truncated.json</system-out>
    </testcase>
    <testcase name="density.gaussian.renormalised" classname="density" time="0.217">
      <system-out>density.gaussian.renormalised: supported
    mean = 1
    deviation = 4
    value = None
    density: ≈1.010427340 ≤ 1 + √(1/(8·π)) ≈ 1.199471140 holds
    repeat: dispersion verify density.gaussian.renormalised --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.regret.lipschitz" classname="theorem1" time="0.441">
      <system-out>theorem1.regret.lipschitz: supported
    scenario = Scenario(utilities=[{4095/4096 + (1/4096)·ρ on [0, 1/3); (1/4096)·ρ on [1/3, 1]}, {(1/4096)·ρ on [0, 1/3); 4095/4096 + (1/4096)·ρ on [1/3, 2/3); (1/4096)·ρ on [2/3, 1]}, {(1/4096)·ρ on [0, 2/3); 4095/4096 + (1/4096)·ρ on [2/3, 1]}, {4095/4096 + (1/4096)·ρ on [0, 1/3); (1/4096)·ρ on [1/3, 1]}, {(1/4096)·ρ on [0, 1/3); 4095/4096 + (1/4096)·ρ on [1/3, 2/3); (1/4096)·ρ on [2/3, 1]}, {(1/4096)·ρ on [0, 2/3); 4095/4096 + (1/4096)·ρ on [2/3, 1]}, {4095/4096 + (1/4096)·ρ on [0, 1/3); (1/4096)·ρ on [1/3, 1]}, {(1/4096)·ρ on [0, 1/3); 4095/4096 + (1/4096)·ρ on [1/3, 2/3); (1/4096)·ρ on [2/3, 1]}, {(1/4096)·ρ on [0, 2/3); 4095/4096 + (1/4096)·ρ on [2/3, 1]}, {4095/4096 + (1/4096)·ρ on [0, 1/3); (1/4096)·ρ on [1/3, 1]}, {(1/4096)·ρ on [0, 1/3); 4095/4096 + (1/4096)·ρ on [1/3, 2/3); (1/4096)·ρ on [2/3, 1]}, {(1/4096)·ρ on [0, 2/3); 4095/4096 + (1/4096)·ρ on [2/3, 1]}, … (90 in all)], rate=335544320/3486784401, comparator=1/2, radius=341/2048)
    regret = ≈12.01106868
    bound = 1765163571845305/1624959306694656 + (3486784401/335544320)·ln(1024/341) ≈ 12.51258425
    A = ln(1024/341) ≈ 1.099589328
    S = 15345/2^22
    regret − S: ≈12.00741014 ≤ 419430400/387420489 + (3486784401/335544320)·ln(1024/341) ≈ 12.50892572 holds
    repeat: dispersion verify theorem1.regret.lipschitz --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.regret.plane" classname="theorem1" time="0.669">
      <system-out>theorem1.regret.plane: supported
    scenario = Scenario(utilities=[Planar(first={(1/4096)·ρ on [0, 1]}, edges=(0, 1/3, 2/3, 1), sections=({2047/2048 + (1/4096)·ρ on [0, 1]}, {2047/2048 + (1/4096)·ρ on [0, 1/3); (1/4096)·ρ on [1/3, 1]}, {(1/4096)·ρ on [0, 1]})), Planar(first={(1/4096)·ρ on [0, 1]}, edges=(0, 1/3, 2/3, 1), sections=({(1/4096)·ρ on [0, 1]}, {(1/4096)·ρ on [0, 1/3); 2047/2048 + (1/4096)·ρ on [1/3, 1]}, {2047/2048 + (1/4096)·ρ on [0, 2/3); (1/4096)·ρ on [2/3, 1]})), Planar(first={(1/4096)·ρ on [0, 1]}, edges=(0, 1/3, 2/3, 1), sections=({2047/2048 + (1/4096)·ρ on [0, 1]}, {(1/4096)·ρ on [0, 1]}, {(1/4096)·ρ on [0, 2/3); 2047/2048 + (1/4096)·ρ on [2/3, 1]})), Planar(first={(1/4096)·ρ on [0, 1]}, edges=(0, 1/3, 2/3, 1), sections=({(1/4096)·ρ on [0, 1]}, {2047/2048 + (1/4096)·ρ on [0, 1]}, {2047/2048 + (1/4096)·ρ on [0, 1/3); (1/4096)·ρ on [1/3, 1]})), Planar(first={(1/4096)·ρ on [0, 1]}, edges=(0, 1/3, 2/3, 1), sections=({2047/2048 + (1/4096)·ρ on [0, 2/3); (1/4096)·ρ on [2/3, 1]}, {(1/4096)·ρ on [0, 1]}, {(1/4096)·ρ on [0…
    regret = ≈8.634868113
    bound = 5820297545/2293235712 + (6561/2216)·ln(1048576/116281) ≈ 9.049224853
    A = ln(1048576/116281) ≈ 2.199178657
    S = 5115/1048576
    regret − S: ≈8.629990069 ≤ 5540/2187 + (6561/2216)·ln(1048576/116281) ≈ 9.044346809 holds
    repeat: dispersion verify theorem1.regret.plane --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.lipschitz.sharp" classname="theorem1" time="0.472">
      <system-out>theorem1.lipschitz.sharp: supported
    scenario = Scenario(utilities=[Planar(first={(1/4096)·ρ on [0, 1]}, edges=(0, 1/3, 2/3, 1), sections=({2047/2048 + (1/4096)·ρ on [0, 1]}, {2047/2048 + (1/4096)·ρ on [0, 1/3); (1/4096)·ρ on [1/3, 1]}, {(1/4096)·ρ on [0, 1]})), Planar(first={(1/4096)·ρ on [0, 1]}, edges=(0, 1/3, 2/3, 1), sections=({(1/4096)·ρ on [0, 1]}, {(1/4096)·ρ on [0, 1/3); 2047/2048 + (1/4096)·ρ on [1/3, 1]}, {2047/2048 + (1/4096)·ρ on [0, 2/3); (1/4096)·ρ on [2/3, 1]})), Planar(first={(1/4096)·ρ on [0, 1]}, edges=(0, 1/3, 2/3, 1), sections=({2047/2048 + (1/4096)·ρ on [0, 1]}, {(1/4096)·ρ on [0, 1]}, {(1/4096)·ρ on [0, 2/3); 2047/2048 + (1/4096)·ρ on [2/3, 1]})), Planar(first={(1/4096)·ρ on [0, 1]}, edges=(0, 1/3, 2/3, 1), sections=({(1/4096)·ρ on [0, 1]}, {2047/2048 + (1/4096)·ρ on [0, 1]}, {2047/2048 + (1/4096)·ρ on [0, 1/3); (1/4096)·ρ on [1/3, 1]})), Planar(first={(1/4096)·ρ on [0, 1]}, edges=(0, 1/3, 2/3, 1), sections=({2047/2048 + (1/4096)·ρ on [0, 2/3); (1/4096)·ρ on [2/3, 1]}, {(1/4096)·ρ on [0, 1]}, {(1/4096)·ρ on [0…
    r = 341/1024
    L = 1/2048
    regret − k: ≈6.268241598 ≤ 1 + √(40·ln(1024/341)) ≈ 7.632011243 holds
    repeat: dispersion verify theorem1.lipschitz.sharp --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="mwis.critical" classname="mwis" time="0.156">
      <system-out>mwis.critical: supported
    graph = Graph(weights=(64, 69, 90, 77, 82, 77, 75), edges=((4, 5), (4, 6)))
    domain = (-1/2, 2/3)
    nudge = 8
    rho = ln(82/77) / ln(3/2) + (2/3 - ln(82/77) / ln(3/2)) / 8 ≈ 0.2191023456
    breakpoints: 1 ≤ 2 holds
    repeat: dispersion verify mwis.critical --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="families.auction" classname="families" time="0.116">
      <system-out>families.auction: supported
    repeat: dispersion verify families.auction --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="families.two-reserves" classname="families" time="0.133">
      <system-out>families.two-reserves: supported
    repeat: dispersion verify families.two-reserves --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="families.independent-set" classname="families" time="0.242">
      <system-out>families.independent-set: supported
    repeat: dispersion verify families.independent-set --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="families.integrals" classname="families" time="0.405">
      <system-out>families.integrals: supported
    repeat: dispersion verify families.integrals --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="families.draws" classname="families" time="0.543">
      <system-out>families.draws: supported
    repeat: dispersion verify families.draws --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="families.near-ties" classname="families" time="0.360">
      <system-out>families.near-ties: supported
    repeat: dispersion verify families.near-ties --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="families.floats" classname="families" time="0.451">
      <system-out>families.floats: supported
    utilities = [{0 on [0, 1]}, {(1024/471)·ρ on [0, 471/1024); -343/256 + (4)·ρ on [471/1024, 34657/65536); 55243/65536 + (-1/3)·ρ on [34657/65536, 1]}]
    rate = 15/4
    repeats = 8
    start = -1
    off = ≈2.473115748e-14
    regret: ≈2.695556889 ≤ 828005556490513/2^48 + (16/15)·ln(18014398509481984/300239975158033) ≈ 7.308967533 holds
    repeat: dispersion verify families.floats --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="families.count" classname="families" time="0.323">
      <system-out>families.count: supported
    repeat: dispersion verify families.count --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="semibandit.cell" classname="semibandit" time="0.261">
      <system-out>semibandit.cell: supported
    repeat: dispersion verify semibandit.cell --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="semibandit.unbiased" classname="semibandit" time="0.331">
      <system-out>semibandit.unbiased: supported
    repeat: dispersion verify semibandit.unbiased --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="semibandit.regret.enumerated" classname="semibandit" time="0.169">
      <system-out>semibandit.regret.enumerated: supported
    scenario = Scenario(utilities=[{1 on [0, 1/2); 0 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}], rate=3/4, comparator=1/4, radius=1023/4096)
    T = 3
    M = 1
    A = ln(2048/1023) ≈ 0.6941242202
    expected regret − S: ≈1.086724667 ≤ 9/8 + (4/3)·ln(2048/1023) ≈ 2.050498960 holds
    repeat: dispersion verify semibandit.regret.enumerated --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="semibandit.regret" classname="semibandit" time="4.094">
      <system-out>semibandit.regret: supported
    needle = Needle(width=1/2, others=1, dull=50, winning=50)
    trial = Trial(seed=1781263882898915, scale=1)
    samples = 24
    mean regret: 11.650349934895834 ≤ √(400·(-ln(1/2))) ≈ 16.65109222 is not rejected
    repeat: dispersion verify semibandit.regret --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="bandit.update" classname="bandit" time="0.944">
      <system-out>bandit.update: supported
    repeat: dispersion verify bandit.update --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="bandit.regret.enumerated" classname="bandit" time="0.147">
      <system-out>bandit.regret.enumerated: supported
    scenario = Scenario(utilities=[{1 on [0, 1/3); 0 on [1/3, 2/3); 1/1024 on [2/3, 1]}, {1 on [0, 1/3); 0 on [1/3, 2/3); 1/1024 on [2/3, 1]}, {1 on [0, 1/3); 0 on [1/3, 2/3); 1/1024 on [2/3, 1]}], rate=3/4, comparator=1/6, radius=341/2048)
    points = 2
    expected regret − S, against squared losses: ≈1.085900367 ≤ 9418761/2^23 + (4/3)·ln 2 ≈ 2.047000048 holds
    repeat: dispersion verify bandit.regret.enumerated --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="bandit.regret" classname="bandit" time="0.832">
      <system-out>bandit.regret: supported
    needle = Needle(width=1/2, others=1, dull=37, winning=38)
    trial = Trial(seed=3325343876468112, scale=1)
    samples = 24
    mean regret: 11.226643880208334 ≤ √(300·ln 2) ≈ 14.42026887 is not rejected
    repeat: dispersion verify bandit.regret --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="shifting.regret" classname="shifting" time="0.284">
      <system-out>shifting.regret: supported
    drift = [Stretch(utilities=[{1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, … (45 in all)], comparator=1/4, radius=1023/4096), Stretch(utilities=[{0 on [0, 1/2); 1 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, … (45 in all)], comparator=3/4, radius=1023/4096)]
    rate = √(4·(2·ln(2048/1023) + ln 89 + 88·ln(89/88)) / 45) ≈ 0.7815224841
    share = 1/89
    S = 0
    B = 2·ln(2048/1023) + ln 89 + 88·ln(89/88) ≈ 6.871245672
    T = 90
    regret − S: ≈13.46801827 ≤ √(45·(2·ln(2048/1023) + ln 89 + 88·ln(89/88))) ≈ 17.58425589 holds
    repeat: dispersion verify shifting.regret --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="shifting.no-share" classname="shifting" time="0.109">
      <system-out>shifting.no-share: refuted
    first = 3
    second = 3
    rate = √(4·(2·ln(2048/1023) + ln 5 + 4·ln(5/4)) / 3) ≈ 2.277501718
    share = 1/5
    S = 0
    B = 2·ln(2048/1023) + ln 5 + 4·ln(5/4) ≈ 3.890260558
    T = 6
    regret − S: ≈3.498923007 ≤ √(3·(2·ln(2048/1023) + ln 5 + 4·ln(5/4))) ≈ 3.416252578 is false
    replay: dispersion replay reports/witnesses/shifting.no-share.json</system-out>
    </testcase>
    <testcase name="shifting.comparator" classname="shifting" time="0.244">
      <system-out>shifting.comparator: supported
    repeat: dispersion verify shifting.comparator --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="shifting.weights" classname="shifting" time="0.197">
      <system-out>shifting.weights: supported
    repeat: dispersion verify shifting.weights --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="private.ratio" classname="private" time="0.285">
      <system-out>private.ratio: supported
    utilities = [{0 on [0, 15/16); 1 on [15/16, 1]}, {1 on [0, 15/16); 0 on [15/16, 1]}]
    opposed = True
    stretch = 1
    scale = 1
    eta = 1/1024
    log of the ratio: ln(e^(1/2048)/(15/16 + e^(1/2048)/16)) - ln(1/(1/16 + 15·e^(1/2048)/16)) ≈ 0.0009155273418 ≤ 1/1024 holds
    repeat: dispersion verify private.ratio --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="private.ratio.unhalved" classname="private" time="0.153">
      <system-out>private.ratio.unhalved: refuted
    width = 2/3
    one = (0, 1)
    other = (1, 0)
    eta = 1
    log of the ratio: ln(e/(2/3 + e/3)) - ln(1/(1/3 + 2·e/3)) ≈ 1.310550090 ≤ 1 is false
    log of the ratio: ln(e/(2/3 + e/3)) - ln(1/(1/3 + 2·e/3)) ≈ 1.310550090 ≤ 1 is false
    replay: dispersion replay reports/witnesses/private.ratio.unhalved.json</system-out>
    </testcase>
    <testcase name="private.utility" classname="private" time="0.202">
      <system-out>private.utility: supported
    case = (Scenario(utilities=[{1 on [0, 1/128); 0 on [1/128, 1]}], rate=2675/128, comparator=1/256, radius=1023/262144), 1/256)
    shortfall = (256/2675)·(ln(131072/1023) + ln 256) ≈ 0.9951159983
    probability of a larger shortfall: 127/(128·(127/128 + e^(2675/256)/128)) ≈ 0.003665816390 ≤ 1/256 holds
    repeat: dispersion verify private.utility --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="private.rounding" classname="private" time="0.391">
      <system-out>private.rounding: supported
    repeat: dispersion verify private.rounding --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="private.online" classname="private" time="0.123">
      <system-out>private.online: supported
    width = 5/9
    later = [(1, 0), (0, 1), (0, 1)]
    rounds = 19
    eta = 15/8
    delta = 1/2
    rate = 562539082320403/2^51
    the least δ: ≈0.03880561795 ≤ 1/2 holds
    repeat: dispersion verify private.online --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="differential.critical-value" classname="differential" time="0.148">
      <system-out>differential.critical-value: supported
    repeat: dispersion verify differential.critical-value --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="differential.utility" classname="differential" time="0.521">
      <system-out>differential.utility: supported
    repeat: dispersion verify differential.utility --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="differential.greedy" classname="differential" time="0.291">
      <system-out>differential.greedy: supported
    repeat: dispersion verify differential.greedy --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="differential.weights" classname="differential" time="0.337">
      <system-out>differential.weights: supported
    repeat: dispersion verify differential.weights --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="differential.regret" classname="differential" time="0.222">
      <system-out>differential.regret: supported
    repeat: dispersion verify differential.regret --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="differential.sampler" classname="differential" time="0.286">
      <system-out>differential.sampler: supported
    repeat: dispersion verify differential.sampler --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="differential.count" classname="differential" time="0.222">
      <system-out>differential.count: supported
    repeat: dispersion verify differential.count --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="differential.fast.utility" classname="differential" time="0.652">
      <system-out>differential.fast.utility: supported
    repeat: dispersion verify differential.fast.utility --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="differential.fast.jumps" classname="differential" time="0.688">
      <system-out>differential.fast.jumps: supported
    repeat: dispersion verify differential.fast.jumps --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="differential.fast.regret" classname="differential" time="1.255">
      <system-out>differential.fast.regret: supported
    repeat: dispersion verify differential.fast.regret --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="differential.fast.draws" classname="differential" time="0.610">
      <system-out>differential.fast.draws: supported
    repeat: dispersion verify differential.fast.draws --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="differential.fast.sliver" classname="differential" time="0.531">
      <system-out>differential.fast.sliver: supported
    repeat: dispersion verify differential.fast.sliver --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="differential.learner.regret" classname="differential" time="0.667">
      <system-out>differential.learner.regret: supported
    repeat: dispersion verify differential.learner.regret --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="differential.learner.draws" classname="differential" time="0.626">
      <system-out>differential.learner.draws: supported
    repeat: dispersion verify differential.learner.draws --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="differential.semibandit.cell" classname="differential" time="7.547">
      <system-out>differential.semibandit.cell: supported
    repeat: dispersion verify differential.semibandit.cell --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="differential.semibandit" classname="differential" time="6.362">
      <system-out>differential.semibandit: supported
    repeat: dispersion verify differential.semibandit --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="differential.bandit" classname="differential" time="0.738">
      <system-out>differential.bandit: supported
    repeat: dispersion verify differential.bandit --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="differential.shifting" classname="differential" time="8.134">
      <system-out>differential.shifting: supported
    repeat: dispersion verify differential.shifting --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="differential.learners.draws" classname="differential" time="0.838">
      <system-out>differential.learners.draws: supported
    repeat: dispersion verify differential.learners.draws --profile quick --seed 0</system-out>
    </testcase>
    <testcase name="differential.traced" classname="differential" time="0.642">
      <system-out>differential.traced: supported
    repeat: dispersion verify differential.traced --profile quick --seed 0</system-out>
    </testcase>
  </testsuite>
</testsuites>
