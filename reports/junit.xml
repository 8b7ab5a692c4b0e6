<?xml version="1.0" encoding="utf-8"?>
<testsuites name="dispersion" time="844.914" tests="103" failures="0" errors="0">
  <testsuite name="dispersion" time="844.914" tests="103" failures="0" errors="0">
    <properties>
      <property name="profile" value="deep" />
      <property name="seed" value="0" />
    </properties>
    <testcase name="lemma1.left" classname="lemma1" time="5.717">
      <system-out>lemma1.left: proved
    repeat: dispersion verify lemma1.left --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="lemma1.right" classname="lemma1" time="13.449">
      <system-out>lemma1.right: proved
    gap = 1/524288
    threshold = ≈1.000000000
    rise: ≈1.9073486328125000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002887007400282473172e-6 ≥ 1/524288 ≈ 1.9073486328125000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000e-6 holds
    repeat: dispersion verify lemma1.right --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="lemma1.stop-rule" classname="lemma1" time="7.873">
      <system-out>lemma1.stop-rule: supported
    gap = 3/10
    threshold = 36028797018963967/2^55
    rise: 9·(2/3)^(36028797018963967/2^55)/5 - 9/10 ≈ 0.3000000000000000135047009611143703808738 ≥ 3/10 holds
    repeat: dispersion verify lemma1.stop-rule --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="lemma1.best-of" classname="lemma1" time="0.021">
      <system-out>lemma1.best-of: refuted
    by the stored witness
    gap = 1
    threshold = 1/2
    x = {capacity 1; items (value, size): (2, 1), (1, 1/4)}
    by_score = {2 on [0, 1/2); 1 on [1/2, 1]}
    better_of_two = [2]
    pieces: 1 = 2 is false
    replay: dispersion replay reports/witnesses/lemma1.best-of.json</system-out>
    </testcase>
    <testcase name="lemma1.float64" classname="lemma1" time="0.020">
      <system-out>lemma1.float64: refuted
    by the stored witness
    gap = 1
    threshold = 1/54
    x = {capacity 1; items (value, size): (2, 1), (1, 1/2^54)}
    value packed in float64, and exactly: 3 = 1 is false
    replay: dispersion replay reports/witnesses/lemma1.float64.json</system-out>
    </testcase>
    <testcase name="adversary.step.printed" classname="adversary" time="0.014">
      <system-out>adversary.step.printed: refuted
    by the stored witness
    coins = [False, False, False]
    thresholds = [1/2, 1/4, 0]
    least threshold: 0 &lt; 0 is false
    ends of the interval that wins every round: 0 &lt; 0 is false
    replay: dispersion replay reports/witnesses/adversary.step.printed.json</system-out>
    </testcase>
    <testcase name="adversary.step" classname="adversary" time="12.063">
      <system-out>adversary.step: supported
    coins = [False, False, False, True, False, False, False, True, True, True, True, False, … (1,000 in all)]
    gap = 10/9
    thresholds = [1/2, 1/4, 1/8, 1/16, 3/32, 5/64, 9/128, 17/256, 35/512, 71/1024, 143/2048, 287/4096, … (1,000 in all)]
    ends of the interval that wins every round: ≈0.069994801987488506860642622974259379099219993600803468277086789446936777738435892563664813366106216394654183985429071020443031777078404504358708574573948326323232668217666219517038607486598154027322993253789764827635034690687015371404628120634380338781971361705534677282262363799132519442112683640558557627356989416668804 &lt; ≈0.069994801987488506860642622974259379099219993600803468277086789446936777738435892563664813366106216394654183985429071020443031777078404504358708574573948326323232668217666219517038607486598154027322993253789764827635034690687015371404628120634380338781971361705534677282262363799132519442112683640558650953718839738556703 holds
    repeat: dispersion verify adversary.step --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="adversary.regret.pathwise" classname="adversary" time="0.018">
      <system-out>adversary.regret.pathwise: refuted
    by the stored witness
    gap = 1
    rounds = [(False, 0)]
    utilities = [{2 on [0, 1/2); 1 on [1/2, 1]}]
    regret: 0 ≥ 1/2 is false
    replay: dispersion replay reports/witnesses/adversary.regret.pathwise.json</system-out>
    </testcase>
    <testcase name="adversary.regret" classname="adversary" time="26.369">
      <system-out>adversary.regret: supported
    rounds = 1
    gap = 1
    player = AtThreshold()
    expected regret: 1/2 ≥ 1/2 holds
    repeat: dispersion verify adversary.regret --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="adversary.clusters" classname="adversary" time="6.466">
      <system-out>adversary.clusters: supported
    coins = [False]
    skipped = 0
    j = 1
    count: 1 ≥ 1 holds
    repeat: dispersion verify adversary.clusters --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="dispersion.zero" classname="dispersion" time="15.298">
      <system-out>dispersion.zero: supported
    utilities = [{0 on [0, 255/256); 1 on [255/256, 1]}, {0 on [0, 255/256); 1 on [255/256, 1]}]
    radius = 1
    count: 2 ≤ 2 holds
    repeat: dispersion verify dispersion.zero --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="dispersion.sublinear.printed" classname="dispersion" time="0.219">
      <system-out>dispersion.sublinear.printed: refuted
    by the stored witness
    pattern = [True]
    T = (4, 16, 64)
    regret = [≈4.036356306, ≈16.09590684, ≈64.12220080]
    gap = 1
    least regret per round: ≈1.001909388 &lt; 1/2 is false
    replay: dispersion replay reports/witnesses/dispersion.sublinear.printed.json</system-out>
    </testcase>
    <testcase name="dispersion.sublinear" classname="dispersion" time="2.358">
      <system-out>dispersion.sublinear: proved
    T = 7
    beta = 1
    d = 1
    L = 10
    c = 1
    m = 1
    bound: 10 + ln 7 + √((7/2)·ln 7) ≈ 14.55563916 ≤ 10 + e^(-1)·√28 + 7^(3/4)·e^(-1/2) ≈ 14.55685008 holds
    repeat: dispersion verify dispersion.sublinear --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="dispersion.needs-randomness.printed" classname="dispersion" time="0.224">
      <system-out>dispersion.needs-randomness.printed: refuted
    by the stored witness
    base = 2
    thresholds = [0, 1/2, 1/4, 3/4, 1/8, 5/8, 3/8, 7/8]
    T = (4, 16, 64, 256)
    count = [2, 2, 2, 2]
    allowed = [3, 3, 3, 3]
    2 + s(T) against count(1/T), where they come closest: 3 &lt; 2 is false
    replay: dispersion replay reports/witnesses/dispersion.needs-randomness.printed.json</system-out>
    </testcase>
    <testcase name="dispersion.deterministic" classname="dispersion" time="4.230">
      <system-out>dispersion.deterministic: supported
    rounds = 2
    radius = 417/500
    base = 2
    count: 1 ≥ 1 holds
    repeat: dispersion verify dispersion.deterministic --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="sampler.distribution" classname="sampler" time="20.966">
      <system-out>sampler.distribution: supported
    utilities = [{6/7 on [0, 151115727451828646313983/2^77); 4/5 on [151115727451828646313983/2^77, 288230376151711743/2^58); 3/11 on [288230376151711743/2^58, 1]}, {1/3 on [0, 151115727451828646313983/2^77); 6/7 on [151115727451828646313983/2^77, 288230376151711743/2^58); 0 on [288230376151711743/2^58, 1]}]
    rate = 64
    scale = 2
    bits = 7
    piece = (288230376151711743/2^58, 1)
    with the others: 1 ≥ ≈0.9999999999999999797626055361291227343543 holds
    repeat: dispersion verify sampler.distribution --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="sampler.near-ties" classname="sampler" time="22.523">
      <system-out>sampler.near-ties: supported
    repeat: dispersion verify sampler.near-ties --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="sampler.draws" classname="sampler" time="17.250">
      <system-out>sampler.draws: supported
    repeat: dispersion verify sampler.draws --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="sampler.weighted-majority" classname="sampler" time="5.364">
      <system-out>sampler.weighted-majority: supported
    repeat: dispersion verify sampler.weighted-majority --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.upper.printed" classname="theorem1" time="0.025">
      <system-out>theorem1.upper.printed: refuted
    by the stored witness
    plays = [({0 on [0, 1]}, 0), ({0 on [0, 1/2); 1 on [1/2, 1]}, 0)]
    rate = 1
    W_1 = 1
    realised_payoff = 0
    W_T: 1/2 + e/2 ≈ 1.859140914 ≤ 1 is false
    replay: dispersion replay reports/witnesses/theorem1.upper.printed.json</system-out>
    </testcase>
    <testcase name="theorem1.upper" classname="theorem1" time="24.304">
      <system-out>theorem1.upper: supported
    scenario = Scenario(utilities=[{1 on [-1, ≈-1.000000000); 0 on [≈-1.000000000, 1]}, {0 on [-1, 1]}], rate=2, comparator=≈-1.000000000, radius=1023/2^209)
    expected_payoff = ≈1.244603056e-60
    by convexity: ≈5.4626326318070117978765355423152129010602355456310261826754353038615436011742961452472466873230044715203708436505712741284198172236262318768390585869753867969368837955201276893489703234916172719771691373008570161898852074646746799490354625707045041020277030819238788579693024987441189915477647608262925936593494342381807e-60 ≤ ≈5.4626326318070117978765355423152129010602355456310261826754669197312405531695054916767269960451283513255485990500416084365589796166028419036683542452213141712489984539933110055661200979368752139042137444852816149231852706495910148282315117240800335109976611907060058877630565333345127755246247720066194896410923457735322e-60 holds
    repeat: dispersion verify theorem1.upper --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.payoff" classname="theorem1" time="16.437">
      <system-out>theorem1.payoff: supported
    scenario = Scenario(utilities=[{0 on [0, 4]}, {3/4 on [0, 1/2^73); 9/11 on [1/2^73, 4]}], rate=15/4096, comparator=37778931862957161709569/2^74, radius=38647847295805176428887041/2^84)
    λ Σ P_t against ln(W_T / W_0): ≈0.002996271306818181818181811572598088621050 ≤ ln((e^(45/16384)/2^73 + 37778931862957161709567·e^(135/45056)/2^73)/4) ≈ 0.002996271306818181818181811573423145638896 holds
    repeat: dispersion verify theorem1.payoff --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.ball" classname="theorem1" time="32.861">
      <system-out>theorem1.ball: supported
    scenario = Scenario(utilities=[{0 on [-1, -1/5); 1 on [-1/5, 1]}, {3/4 on [-1, -1/5); 1 on [-1/5, 1]}, {1 on [-1, -1/5); 0 on [-1/5, 2/25); 8/9 on [2/25, 1]}], rate=20, comparator=27/50, radius=23529/51200)
    slope = 499999/1000000
    fall on the ball: 35293429413/102400000000 ≈ 0.3446623966 ≤ 35293429413/102400000000 ≈ 0.3446623966 holds
    repeat: dispersion verify theorem1.ball --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.lower.printed" classname="theorem1" time="0.029">
      <system-out>theorem1.lower.printed: refuted
    by the stored witness
    utilities = [{1 on [0, 1]}, {1 on [0, 1]}]
    rate = 1/3
    ends = [0, 1]
    U = 2
    S = 0
    W_T: e^(2/3) ≈ 1.947734041 ≥ 2 is false
    replay: dispersion replay reports/witnesses/theorem1.lower.printed.json</system-out>
    </testcase>
    <testcase name="theorem1.lower" classname="theorem1" time="32.242">
      <system-out>theorem1.lower: supported
    scenario = Scenario(utilities=[{0 on [0, 506339706105264865279/2^69); 1 on [506339706105264865279/2^69, 1]}, {1/10 on [0, 6279/65536); 0 on [6279/65536, 1]}, {1 on [0, 6023/65536); 0 on [6023/65536, 6279/65536); 1/8 on [6279/65536, 506339706105264865279/2^69); 1 on [506339706105264865279/2^69, 1]}, {5/12 on [0, 2/3); 1 on [2/3, 11/15); 7/8 on [11/15, 56215/65536); 1 on [56215/65536, 1]}, {1 on [0, 1/2^197); 6/7 on [1/2^197, 1]}, {1 on [0, 6023/65536); 0 on [6023/65536, 1]}, {0 on [0, 6023/65536); 5/11 on [6023/65536, 1]}], rate=64, comparator=121751/131072, radius=9535383/2^27)
    U = 332/77
    S = 0
    W_T: ≈9.901450721e+118 ≥ 9535383·e^(21248/77)/2^26 ≈ 9.891781335e+118 holds
    repeat: dispersion verify theorem1.lower --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.initial-weight.printed" classname="theorem1" time="0.020">
      <system-out>theorem1.initial-weight.printed: refuted
    by the stored witness
    utility = {0 on [0, 1/2); 1 on [1/2, 1]}
    rate = 1
    W_1 against the ball's volume: 1/2 + e/2 ≈ 1.859140914 ≤ 1 is false
    replay: dispersion replay reports/witnesses/theorem1.initial-weight.printed.json</system-out>
    </testcase>
    <testcase name="theorem1.initial-weight" classname="theorem1" time="0.781">
      <system-out>theorem1.initial-weight: supported
    length = 5
    rate = 8
    place = 1/2
    R = 5/2
    W_0: 5 ≤ 5 holds
    repeat: dispersion verify theorem1.initial-weight --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.volume.printed" classname="theorem1" time="0.013">
      <system-out>theorem1.volume.printed: refuted
    by the stored witness
    comparator = 0
    radius = 1/2
    R = 1/2
    share of the domain: 1/2 ≥ 1 is false
    replay: dispersion replay reports/witnesses/theorem1.volume.printed.json</system-out>
    </testcase>
    <testcase name="theorem1.volume" classname="theorem1" time="6.324">
      <system-out>theorem1.volume: supported
    pointed = (Box(sides=[1]), [0])
    reach = 1/2
    radius = 1/2
    share of the domain: 1/2 ≥ 1/2 holds
    repeat: dispersion verify theorem1.volume --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.any-domain.printed" classname="theorem1" time="0.026">
      <system-out>theorem1.any-domain.printed: refuted
    by the stored witness
    point = 2
    inside = 0
    outside = 1
    rounds = 3
    regret and bound at T = 30 = (30, 1 + √(15·ln 60) ≈ 8.836783041)
    regret and bound at T = 300 = (300, 1 + √(150·ln 600) ≈ 31.97643376)
    regret: 3 ≤ 1 + √((3/2)·ln 6) ≈ 2.639402087 is false
    replay: dispersion replay reports/witnesses/theorem1.any-domain.printed.json</system-out>
    </testcase>
    <testcase name="theorem1.rate" classname="theorem1" time="2.753">
      <system-out>theorem1.rate: proved
    rounds = 66893
    log_ratio = 345/16
    slack = 10
    rate = 13/256
    best_rate = √(345/133786) ≈ 0.05078134658
    against another rate: √(23078085/32) + 10 ≈ 859.2291541450988127398569824308480565019 ≤ 22876117/26624 ≈ 859.2291541466346153846153846153846153846 holds
    repeat: dispersion verify theorem1.rate --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.regret" classname="theorem1" time="163.706">
      <system-out>theorem1.regret: supported
    scenario = Scenario(utilities=[{0 on [0, 1/8); 1 on [1/8, 1/4); 0 on [1/4, 1]}, {0 on [0, 1/8); 1 on [1/8, 1/4); 0 on [1/4, 1]}, {0 on [0, 1/8); 1 on [1/8, 1/4); 0 on [1/4, 1]}, {0 on [0, 1/8); 1 on [1/8, 1/4); 0 on [1/4, 1]}, {0 on [0, 1/8); 1 on [1/8, 1/4); 0 on [1/4, 1]}, {0 on [0, 1/8); 1 on [1/8, 1/4); 0 on [1/4, 1]}, {0 on [0, 1/8); 1 on [1/8, 1/4); 0 on [1/4, 1]}, {0 on [0, 1/8); 1 on [1/8, 1/4); 0 on [1/4, 1]}, {0 on [0, 1/8); 1 on [1/8, 1/4); 0 on [1/4, 1]}, {0 on [0, 1/8); 1 on [1/8, 1/4); 0 on [1/4, 1]}, {0 on [0, 1/8); 1 on [1/8, 1/4); 0 on [1/4, 1]}, {0 on [0, 1/8); 1 on [1/8, 1/4); 0 on [1/4, 1]}, … (1,000 in all)], rate=1/128, comparator=3/16, radius=1023/16384)
    regret = ≈266.2426249
    bound = 125/128 + 128·ln(8192/1023) ≈ 267.2701409
    A = ln(8192/1023) ≈ 2.080418581
    S = 0
    regret − S: ≈266.2426249 ≤ 125/128 + 128·ln(8192/1023) ≈ 267.2701409 holds
    repeat: dispersion verify theorem1.regret --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.regret.reported" classname="theorem1" time="6.234">
      <system-out>theorem1.regret.reported: supported
    scenario = Scenario(utilities=[{9/11 on [0, 1/2^156); 6/11 on [1/2^156, 1]}], rate=1/512, comparator=3/20, radius=1/2^138)
    stretch = 100
    expected regret: ≈27.27272727 ≤ 3379425/123904 ≈ 27.27454319 holds
    repeat: dispersion verify theorem1.regret.reported --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.regret.realised" classname="theorem1" time="12.252">
      <system-out>theorem1.regret.realised: supported
    scenario = Scenario(utilities=[{1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, … (51 in all)], rate=543/1024, comparator=3/4, radius=341/4096)
    delta = 1/2
    trial = Trial(seed=4582982688788627, scale=1)
    samples = 4000
    limit = 27693/8192 + (1024/543)·ln(2048/341) + √((51/2)·ln 2) ≈ 10.96546537
    share of runs past the limit: 0.1185 ≤ 1/2 is not rejected
    repeat: dispersion verify theorem1.regret.realised --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.regret.knapsack" classname="theorem1" time="52.002">
      <system-out>theorem1.regret.knapsack: supported
    source = Source(items=2, capacity=10, density=8, target=0, adaptive=True)
    rounds = 1000000
    trial = Trial(seed=6751691417876538, scale=1)
    samples = 3
    H = 2
    rate = 0.010513043539513864
    mean regret: 1105.1045715095722 ≤ ≈5445.019107 is not rejected
    repeat: dispersion verify theorem1.regret.knapsack --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="critical.formula" classname="critical" time="12.854">
      <system-out>critical.formula: proved
    repeat: dispersion verify critical.formula --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="critical.breakpoints" classname="critical" time="23.398">
      <system-out>critical.breakpoints: supported
    instance = {capacity 12; items (value, size): (11, 10), (5, 3)}
    breakpoints: 1 ≤ 1 holds
    repeat: dispersion verify critical.breakpoints --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="theorem2.capacity-one" classname="theorem2" time="7.324">
      <system-out>theorem2.capacity-one: supported
    repeat: dispersion verify theorem2.capacity-one --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="theorem2.hypotheses" classname="theorem2" time="1.538">
      <system-out>theorem2.hypotheses: supported
    repeat: dispersion verify theorem2.hypotheses --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="theorem2.interval" classname="theorem2" time="9.266">
      <system-out>theorem2.interval: supported
    source = Source(items=2, capacity=2, density=1, target=0, adaptive=False)
    offset = 0
    reach = 1/4
    trial = Trial(seed=6057390075270949, scale=1)
    samples = 1200
    radius = 1/4
    critical values a round: 0.16666666666666666 ≤ (1/4)·ln 2 ≈ 0.1732867951 is not rejected
    repeat: dispersion verify theorem2.interval --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="theorem2.half" classname="theorem2" time="14.825">
      <system-out>theorem2.half: supported
    source = Source(items=2, capacity=4, density=1, target=1, adaptive=False)
    rounds = 46
    beta = 2/3
    trial = Trial(seed=8851425513691464, scale=1)
    samples = 1
    radius = 1/13
    mean of count(ε): 9.0 ≤ 1 + √(23·ln 184) + (184/13)·ln 4 ≈ 31.57327012 is not rejected
    repeat: dispersion verify theorem2.half --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="theorem2.one" classname="theorem2" time="15.369">
      <system-out>theorem2.one: supported
    source = Source(items=2, capacity=2, density=1, target=0, adaptive=True)
    rounds = 1
    beta = 1/2
    trial = Trial(seed=8480888908383948, scale=1)
    samples = 1
    radius = 1
    mean of count(ε): 1.0 ≤ (3/2)·ln 2 ≈ 1.039720771 is not rejected
    repeat: dispersion verify theorem2.one --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="theorem2.dependent-items.printed" classname="theorem2" time="1.266">
      <system-out>theorem2.dependent-items.printed: refuted
    by the stored witness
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
    <testcase name="theorem2.dependent-rounds.printed" classname="theorem2" time="0.241">
      <system-out>theorem2.dependent-rounds.printed: refuted
    by the stored witness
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
    <testcase name="lemma2.bound" classname="lemma2" time="7.821">
      <system-out>lemma2.bound: supported
    rounds = 1000000
    steps = RandomSteps(sites=1, jumps=1)
    radius = 1/4
    trial = Trial(seed=1569295486749586, scale=1)
    samples = 4
    M = 1000000
    mean of count(ε), by Hoeffding: 1000000.0 ≤ 1000001 + √(500000·ln 2000000) ≈ 1002694.386 is not rejected
    repeat: dispersion verify lemma2.bound --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="lemma2.maximum" classname="lemma2" time="2.753">
      <system-out>lemma2.maximum: supported
    terms = 16
    chance = 1/1000
    sums = 1
    mean of the largest: 2/125 ≤ 2/125 holds
    repeat: dispersion verify lemma2.maximum --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="lemma2.dependent" classname="lemma2" time="0.144">
      <system-out>lemma2.dependent: refuted
    by the stored witness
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
    <testcase name="density.bound" classname="density" time="17.792">
      <system-out>density.bound: supported
    first = {1 on [0, 1]}
    second = {1 on [0, 1]}
    sizes = Sizes(first=2, second=1, capacity=2)
    b = 1
    peak density of the critical value: (1/2)·ln 2 ≈ 0.3465735903 ≤ (1/2)·ln 2 ≈ 0.3465735903 holds
    repeat: dispersion verify density.bound --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="density.sharp" classname="density" time="20.553">
      <system-out>density.sharp: supported
    first = {1 on [0, 1]}
    second = {1 on [0, 1]}
    sizes = Sizes(first=2, second=1, capacity=2)
    b = 1
    peak density of the critical value: (1/2)·ln 2 ≈ 0.3465735903 ≤ (1/2)·ln 2 ≈ 0.3465735903 holds
    repeat: dispersion verify density.sharp --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="density.bound.transcript" classname="density" time="0.023">
      <system-out>density.bound.transcript: refuted
    by the stored witness
    first = {0 on [0, 1/2); 2 on [1/2, 1]}
    second = {0 on [0, 1/2); 2 on [1/2, 1]}
    sizes = Sizes(first=2, second=1, capacity=2)
    b = √2 ≈ 1.414213562
    peak density of the critical value: (3/2)·ln 2 ≈ 1.039720771 ≤ ln 2 ≈ 0.6931471806 is false
    replay: dispersion replay reports/witnesses/density.bound.transcript.json</system-out>
    </testcase>
    <testcase name="density.sampled" classname="density" time="8.284">
      <system-out>density.sampled: supported
    repeat: dispersion verify density.sampled --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="density.gaussian" classname="density" time="4.603">
      <system-out>density.gaussian: proved
    mean = 1
    deviation = 1
    offset = 0
    density: √(1/(2·π)) ≈ 0.3989422804 ≤ √(1/(2·π)) ≈ 0.3989422804 holds
    repeat: dispersion verify density.gaussian --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="density.gaussian.truncated" classname="density" time="0.019">
      <system-out>density.gaussian.truncated: refuted
    by the stored witness
    mean = 1
    deviation = 1
    density at the mean: ≈1.168737135 ≤ √(1/(2·π)) ≈ 0.3989422804 is false
    replay: dispersion replay reports/witnesses/density.gaussian.truncated.json</system-out>
    </testcase>
    <testcase name="density.gaussian.renormalised" classname="density" time="5.354">
      <system-out>density.gaussian.renormalised: supported
    mean = 1
    deviation = 1/50
    value = 1
    density: ≈39.89422804 ≤ 1 + √(5000/π) ≈ 40.89422804 holds
    repeat: dispersion verify density.gaussian.renormalised --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.regret.lipschitz" classname="theorem1" time="38.803">
      <system-out>theorem1.regret.lipschitz: supported
    scenario = Scenario(utilities=[{4095/4096 + (1/4096)·ρ on [0, 1/2); (1/4096)·ρ on [1/2, 1]}, {(1/4096)·ρ on [0, 1/2); 4095/4096 + (1/4096)·ρ on [1/2, 1]}, {4095/4096 + (1/4096)·ρ on [0, 1/2); (1/4096)·ρ on [1/2, 1]}, {(1/4096)·ρ on [0, 1/2); 4095/4096 + (1/4096)·ρ on [1/2, 1]}, {4095/4096 + (1/4096)·ρ on [0, 1/2); (1/4096)·ρ on [1/2, 1]}, {(1/4096)·ρ on [0, 1/2); 4095/4096 + (1/4096)·ρ on [1/2, 1]}, {4095/4096 + (1/4096)·ρ on [0, 1/2); (1/4096)·ρ on [1/2, 1]}, {(1/4096)·ρ on [0, 1/2); 4095/4096 + (1/4096)·ρ on [1/2, 1]}, {4095/4096 + (1/4096)·ρ on [0, 1/2); (1/4096)·ρ on [1/2, 1]}, {(1/4096)·ρ on [0, 1/2); 4095/4096 + (1/4096)·ρ on [1/2, 1]}, {4095/4096 + (1/4096)·ρ on [0, 1/2); (1/4096)·ρ on [1/2, 1]}, {(1/4096)·ρ on [0, 1/2); 4095/4096 + (1/4096)·ρ on [1/2, 1]}, … (540 in all)], rate=1/64, comparator=15/16, radius=1/16)
    regret = ≈133.4259125
    bound = 17415/16384 + 64·ln 8 ≈ 134.1471859
    A = ln 8 ≈ 2.079441542
    S = 135/16384
    regret − S: ≈133.4176728 ≤ 135/128 + 64·ln 8 ≈ 134.1389462 holds
    repeat: dispersion verify theorem1.regret.lipschitz --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.regret.plane" classname="theorem1" time="38.355">
      <system-out>theorem1.regret.plane: supported
    scenario = Scenario(utilities=[Planar(first={(1/4096)·ρ on [0, 1]}, edges=(0, 1/3, 2/3, 1), sections=({2047/2048 + (1/4096)·ρ on [0, 1]}, {2047/2048 + (1/4096)·ρ on [0, 1/3); (1/4096)·ρ on [1/3, 1]}, {(1/4096)·ρ on [0, 1]})), Planar(first={(1/4096)·ρ on [0, 1]}, edges=(0, 1/3, 2/3, 1), sections=({(1/4096)·ρ on [0, 1]}, {(1/4096)·ρ on [0, 1/3); 2047/2048 + (1/4096)·ρ on [1/3, 1]}, {2047/2048 + (1/4096)·ρ on [0, 2/3); (1/4096)·ρ on [2/3, 1]})), Planar(first={(1/4096)·ρ on [0, 1]}, edges=(0, 1/3, 2/3, 1), sections=({2047/2048 + (1/4096)·ρ on [0, 1]}, {(1/4096)·ρ on [0, 1]}, {(1/4096)·ρ on [0, 2/3); 2047/2048 + (1/4096)·ρ on [2/3, 1]})), Planar(first={(1/4096)·ρ on [0, 1]}, edges=(0, 1/3, 2/3, 1), sections=({(1/4096)·ρ on [0, 1]}, {2047/2048 + (1/4096)·ρ on [0, 1]}, {2047/2048 + (1/4096)·ρ on [0, 1/3); (1/4096)·ρ on [1/3, 1]})), Planar(first={(1/4096)·ρ on [0, 1]}, edges=(0, 1/3, 2/3, 1), sections=({2047/2048 + (1/4096)·ρ on [0, 2/3); (1/4096)·ρ on [2/3, 1]}, {(1/4096)·ρ on [0, 1]}, {(1/4096)·ρ on [0…
    regret = ≈25.83300026
    bound = 725950822525/139314069504 + (531441/55040)·ln(1048576/116281) ≈ 26.44515443
    A = ln(1048576/116281) ≈ 2.199178657
    S = 8525/262144
    regret − S: ≈25.80047996 ≤ 2752000/531441 + (531441/55040)·ln(1048576/116281) ≈ 26.41263414 holds
    repeat: dispersion verify theorem1.regret.plane --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.lipschitz.sharp" classname="theorem1" time="20.062">
      <system-out>theorem1.lipschitz.sharp: supported
    scenario = Scenario(utilities=[Planar(first={(1/4096)·ρ on [0, 1]}, edges=(0, 1/2, 1), sections=({2047/2048 + (1/4096)·ρ on [0, 1]}, {(1/4096)·ρ on [0, 1]})), Planar(first={(1/4096)·ρ on [0, 1]}, edges=(0, 1/2, 1), sections=({(1/4096)·ρ on [0, 1]}, {2047/2048 + (1/4096)·ρ on [0, 1]})), Planar(first={(1/4096)·ρ on [0, 1]}, edges=(0, 1/2, 1), sections=({2047/2048 + (1/4096)·ρ on [0, 1]}, {(1/4096)·ρ on [0, 1]})), Planar(first={(1/4096)·ρ on [0, 1]}, edges=(0, 1/2, 1), sections=({(1/4096)·ρ on [0, 1]}, {2047/2048 + (1/4096)·ρ on [0, 1]})), Planar(first={(1/4096)·ρ on [0, 1]}, edges=(0, 1/2, 1), sections=({2047/2048 + (1/4096)·ρ on [0, 1]}, {(1/4096)·ρ on [0, 1]})), Planar(first={(1/4096)·ρ on [0, 1]}, edges=(0, 1/2, 1), sections=({(1/4096)·ρ on [0, 1]}, {2047/2048 + (1/4096)·ρ on [0, 1]})), Planar(first={(1/4096)·ρ on [0, 1]}, edges=(0, 1/2, 1), sections=({2047/2048 + (1/4096)·ρ on [0, 1]}, {(1/4096)·ρ on [0, 1]})), Planar(first={(1/4096)·ρ on [0, 1]}, edges=(0, 1/2, 1), sections=({(1/4096)·ρ on [0,…
    r = 1023/2048
    L = 1/2048
    regret − k: ≈16.29296803 ≤ 1 + √(400·ln(2048/1023)) ≈ 17.66282353 holds
    repeat: dispersion verify theorem1.lipschitz.sharp --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="mwis.critical" classname="mwis" time="9.548">
      <system-out>mwis.critical: supported
    graph = Graph(weights=(69, 75, 81, 75, 86, 81, 78), edges=((0, 3), (3, 5), (4, 5)))
    domain = (-1, 3/2)
    nudge = 5
    rho = ln(25/23) / ln(3/2) + (3/2 - ln(25/23) / ln(3/2)) / 5 ≈ 0.4645154807
    breakpoints: 2 ≤ 3 holds
    repeat: dispersion verify mwis.critical --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="families.auction" classname="families" time="7.493">
      <system-out>families.auction: supported
    repeat: dispersion verify families.auction --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="families.two-reserves" classname="families" time="11.213">
      <system-out>families.two-reserves: supported
    repeat: dispersion verify families.two-reserves --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="families.independent-set" classname="families" time="32.573">
      <system-out>families.independent-set: supported
    repeat: dispersion verify families.independent-set --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="families.integrals" classname="families" time="26.652">
      <system-out>families.integrals: supported
    repeat: dispersion verify families.integrals --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="families.draws" classname="families" time="17.489">
      <system-out>families.draws: supported
    repeat: dispersion verify families.draws --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="families.near-ties" classname="families" time="24.429">
      <system-out>families.near-ties: supported
    repeat: dispersion verify families.near-ties --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="families.floats" classname="families" time="37.110">
      <system-out>families.floats: supported
    utilities = [Planar(first={0 on [0, 9999/10000); -9999/2 + (5000)·ρ on [9999/10000, 1]}, edges=(0, ≈1.000000000, 1), sections=({0 on [0, 1]}, {1/2 + (-1/2)·ρ on [0, 1]})), Planar(first={(1/2)·ρ on [0, 1]}, edges=(0, ≈1.000000000, 1), sections=({0 on [0, 1]}, {1/2 + (-1/2)·ρ on [0, 1]}))]
    rate = 1/1024
    repeats = 1
    start = -2
    off = ≈8.416163103e-17
    regret: ≈1.749974998 ≤ 32769/16384 ≈ 2.000061035 holds
    repeat: dispersion verify families.floats --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="families.count" classname="families" time="32.938">
      <system-out>families.count: supported
    repeat: dispersion verify families.count --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="semibandit.cell" classname="semibandit" time="17.331">
      <system-out>semibandit.cell: supported
    repeat: dispersion verify semibandit.cell --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="semibandit.unbiased" classname="semibandit" time="25.175">
      <system-out>semibandit.unbiased: supported
    repeat: dispersion verify semibandit.unbiased --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="semibandit.regret.enumerated" classname="semibandit" time="17.956">
      <system-out>semibandit.regret.enumerated: supported
    scenario = Scenario(utilities=[{1 on [0, 1/2); 0 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}], rate=1/2, comparator=1/4, radius=1023/4096)
    T = 4
    M = 1
    A = ln(2048/1023) ≈ 0.6941242202
    expected regret − S: ≈1.415308599 ≤ 1 + 2·ln(2048/1023) ≈ 2.388248440 holds
    repeat: dispersion verify semibandit.regret.enumerated --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="semibandit.regret" classname="semibandit" time="44.277">
      <system-out>semibandit.regret: supported
    needle = Needle(width=1/3, others=2, dull=1500, winning=500)
    trial = Trial(seed=3084890326529666, scale=1)
    samples = 24
    mean regret: 108.29768880208333 ≤ √(12000·(-ln(1/3))) ≈ 114.8187592 is not rejected
    repeat: dispersion verify semibandit.regret --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="bandit.update" classname="bandit" time="3.709">
      <system-out>bandit.update: supported
    repeat: dispersion verify bandit.update --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="bandit.regret.enumerated" classname="bandit" time="16.484">
      <system-out>bandit.regret.enumerated: supported
    scenario = Scenario(utilities=[{1 on [0, 1/3); 0 on [1/3, 2/3); 1/1024 on [2/3, 1]}, {1 on [0, 1/3); 0 on [1/3, 2/3); 1/1024 on [2/3, 1]}, {1 on [0, 1/3); 0 on [1/3, 2/3); 1/1024 on [2/3, 1]}, {1 on [0, 1/3); 0 on [1/3, 2/3); 1/1024 on [2/3, 1]}], rate=1/2, comparator=1/6, radius=341/2048)
    points = 2
    expected regret − S, against squared losses: ≈1.414278231 ≤ 1046529/1048576 + 2·ln 2 ≈ 2.384342190 holds
    repeat: dispersion verify bandit.regret.enumerated --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="bandit.regret" classname="bandit" time="21.600">
      <system-out>bandit.regret: supported
    needle = Needle(width=1/4, others=3, dull=3000, winning=1000)
    trial = Trial(seed=2999737556241245, scale=1)
    samples = 24
    mean regret: 199.25797526041666 ≤ √(32000·ln 4) ≈ 210.6215078 is not rejected
    repeat: dispersion verify bandit.regret --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="shifting.regret" classname="shifting" time="24.409">
      <system-out>shifting.regret: supported
    drift = [Stretch(utilities=[{1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, … (200 in all)], comparator=1/4, radius=1023/4096), Stretch(utilities=[{0 on [0, 1/2); 1 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, … (200 in all)], comparator=3/4, radius=1023/4096)]
    rate = √((2·ln(2048/1023) + ln 399 + 398·ln(399/398)) / 50) ≈ 0.4092909888
    share = 1/399
    S = 0
    B = 2·ln(2048/1023) + ln 399 + 398·ln(399/398) ≈ 8.375955676
    T = 400
    regret − S: ≈32.68329525 ≤ √(200·(2·ln(2048/1023) + ln 399 + 398·ln(399/398))) ≈ 40.92909888 holds
    repeat: dispersion verify shifting.regret --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="shifting.no-share" classname="shifting" time="0.025">
      <system-out>shifting.no-share: refuted
    by the stored witness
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
    <testcase name="shifting.comparator" classname="shifting" time="28.473">
      <system-out>shifting.comparator: supported
    repeat: dispersion verify shifting.comparator --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="shifting.weights" classname="shifting" time="29.138">
      <system-out>shifting.weights: supported
    repeat: dispersion verify shifting.weights --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="private.ratio" classname="private" time="33.917">
      <system-out>private.ratio: supported
    utilities = [{1 on [0, ≈1.000000000); 0 on [≈1.000000000, 1]}, {9/11 on [0, ≈0.9999999999); 3/7 on [≈0.9999999999, 1]}, {1 on [0, 1/2^25); 2/5 on [1/2^25, ≈0.9999999999); 0 on [≈0.9999999999, 1]}, {0 on [0, 3/4); 1 on [3/4, 1]}]
    opposed = True
    stretch = 3
    scale = 1
    eta = 12
    log of the ratio: ≈11.999999999999999999999999999999999999999977210733673591666291840425772910957210197311874484990420929193286277954996375970046464269600650905637795172835834772191527812097612702727650347896748149887042377141688815132118912779749637414803585171876908178746665282627698668459398676413863011395132702465845414690255482612302 ≤ 12 holds
    repeat: dispersion verify private.ratio --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="private.ratio.unhalved" classname="private" time="0.018">
      <system-out>private.ratio.unhalved: refuted
    by the stored witness
    width = 2/3
    one = (0, 1)
    other = (1, 0)
    eta = 1
    log of the ratio: ln(e/(2/3 + e/3)) - ln(1/(1/3 + 2·e/3)) ≈ 1.310550090 ≤ 1 is false
    log of the ratio: ln(e/(2/3 + e/3)) - ln(1/(1/3 + 2·e/3)) ≈ 1.310550090 ≤ 1 is false
    replay: dispersion replay reports/witnesses/private.ratio.unhalved.json</system-out>
    </testcase>
    <testcase name="private.utility" classname="private" time="28.852">
      <system-out>private.utility: supported
    case = (Scenario(utilities=[{1 on [0, 1/256); 0 on [1/256, 1]}, {1 on [0, 1/256); 0 on [1/256, 1]}, {1 on [0, 1/256); 0 on [1/256, 1]}], rate=7609/1024, comparator=1/512, radius=1023/524288), 1/256)
    shortfall = (2048/7609)·(ln(262144/1023) + ln 256) ≈ 2.985286869
    probability of a larger shortfall: 255/(256·(255/256 + e^(22827/2048)/256)) ≈ 0.003666909033 ≤ 1/256 holds
    repeat: dispersion verify private.utility --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="private.rounding" classname="private" time="5.011">
      <system-out>private.rounding: supported
    repeat: dispersion verify private.rounding --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="private.online" classname="private" time="28.381">
      <system-out>private.online: supported
    width = 1/2
    later = [(1, 1)]
    rounds = 393
    eta = 4
    delta = 1/2
    rate = 857044416907113/2^53
    the least δ: ≈0.05964601296 ≤ 1/2 holds
    repeat: dispersion verify private.online --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="differential.critical-value" classname="differential" time="4.796">
      <system-out>differential.critical-value: supported
    repeat: dispersion verify differential.critical-value --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="differential.utility" classname="differential" time="32.471">
      <system-out>differential.utility: supported
    repeat: dispersion verify differential.utility --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="differential.utility.crowded" classname="differential" time="45.765">
      <system-out>differential.utility.crowded: supported
    repeat: dispersion verify differential.utility.crowded --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="differential.greedy" classname="differential" time="13.282">
      <system-out>differential.greedy: supported
    repeat: dispersion verify differential.greedy --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="differential.weights" classname="differential" time="24.242">
      <system-out>differential.weights: supported
    repeat: dispersion verify differential.weights --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="differential.regret" classname="differential" time="9.566">
      <system-out>differential.regret: supported
    repeat: dispersion verify differential.regret --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="differential.sampler" classname="differential" time="16.088">
      <system-out>differential.sampler: supported
    repeat: dispersion verify differential.sampler --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="differential.count" classname="differential" time="15.050">
      <system-out>differential.count: supported
    repeat: dispersion verify differential.count --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="differential.fast.utility" classname="differential" time="23.284">
      <system-out>differential.fast.utility: supported
    repeat: dispersion verify differential.fast.utility --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="differential.fast.jumps" classname="differential" time="21.186">
      <system-out>differential.fast.jumps: supported
    repeat: dispersion verify differential.fast.jumps --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="differential.fast.regret" classname="differential" time="36.427">
      <system-out>differential.fast.regret: supported
    repeat: dispersion verify differential.fast.regret --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="differential.fast.draws" classname="differential" time="5.366">
      <system-out>differential.fast.draws: supported
    repeat: dispersion verify differential.fast.draws --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="differential.fast.sliver" classname="differential" time="2.423">
      <system-out>differential.fast.sliver: supported
    repeat: dispersion verify differential.fast.sliver --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="differential.learner.regret" classname="differential" time="22.317">
      <system-out>differential.learner.regret: supported
    repeat: dispersion verify differential.learner.regret --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="differential.learner.draws" classname="differential" time="4.790">
      <system-out>differential.learner.draws: supported
    repeat: dispersion verify differential.learner.draws --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="differential.semibandit.cell" classname="differential" time="15.477">
      <system-out>differential.semibandit.cell: supported
    repeat: dispersion verify differential.semibandit.cell --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="differential.semibandit" classname="differential" time="10.436">
      <system-out>differential.semibandit: supported
    repeat: dispersion verify differential.semibandit --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="differential.bandit" classname="differential" time="9.443">
      <system-out>differential.bandit: supported
    repeat: dispersion verify differential.bandit --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="differential.shifting" classname="differential" time="19.175">
      <system-out>differential.shifting: supported
    repeat: dispersion verify differential.shifting --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="differential.learners.draws" classname="differential" time="3.267">
      <system-out>differential.learners.draws: supported
    repeat: dispersion verify differential.learners.draws --profile deep --seed 0</system-out>
    </testcase>
    <testcase name="differential.traced" classname="differential" time="39.054">
      <system-out>differential.traced: supported
    repeat: dispersion verify differential.traced --profile deep --seed 0</system-out>
    </testcase>
  </testsuite>
</testsuites>
