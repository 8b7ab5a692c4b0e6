<?xml version="1.0" encoding="utf-8"?>
<testsuites name="dispersion" time="74.271" tests="153" failures="0" errors="0">
  <testsuite name="dispersion" time="74.271" tests="153" failures="0" errors="0">
    <properties>
      <property name="profile" value="ci" />
      <property name="seed" value="0" />
    </properties>
    <testcase name="lemma1.left" classname="lemma1" time="0.455">
      <system-out>lemma1.left: proved
    repeat: dispersion verify lemma1.left --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="lemma1.right" classname="lemma1" time="1.466">
      <system-out>lemma1.right: proved
    threshold = 1/1000000
    gap = 1
    rho = 0
    rise: 6·(2/3)^(1/1000000) - 3 ≈ 2.999997567 ≤ 3 holds
    repeat: dispersion verify lemma1.right --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="lemma1.stop-rule" classname="lemma1" time="1.472">
      <system-out>lemma1.stop-rule: proved
    repeat: dispersion verify lemma1.stop-rule --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="lemma1.third-value.printed" classname="lemma1" time="0.064">
      <system-out>lemma1.third-value.printed: refuted
    gap = 1
    threshold = 1/2
    third = 1
    x = {capacity 1; items (value, size): (3, 3/4), (√6 ≈ 2.449489743, 1/2), (1, 1/2)}
    utility at ρ = 1: √6 + 1 ≈ 3.449489743 = √24 ≈ 4.898979486 is false
    replay: dispersion replay reports/witnesses/lemma1.third-value.printed.json</system-out>
    </testcase>
    <testcase name="lemma1.best-of" classname="lemma1" time="0.058">
      <system-out>lemma1.best-of: refuted
    gap = 1
    threshold = 1/2
    x = {capacity 1; items (value, size): (2, 1), (1, 1/4)}
    by_score = {2 on [0, 1/2); 1 on [1/2, 1]}
    better_of_two = [2]
    pieces: 1 = 2 is false
    replay: dispersion replay reports/witnesses/lemma1.best-of.json</system-out>
    </testcase>
    <testcase name="lemma1.float64" classname="lemma1" time="0.085">
      <system-out>lemma1.float64: refuted
    gap = 1
    threshold = 1/54
    x = {capacity 1; items (value, size): (2, 1), (1, 1/2^54)}
    value packed in float64, and exactly: 3 = 1 is false
    replay: dispersion replay reports/witnesses/lemma1.float64.json</system-out>
    </testcase>
    <testcase name="adversary.step" classname="adversary" time="0.236">
      <system-out>adversary.step: proved
    repeat: dispersion verify adversary.step --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="adversary.round" classname="adversary" time="3.114">
      <system-out>adversary.round: proved
    threshold = 67/360
    gap = 393533/500000
    play = 7/12
    expected loss: 393533/1000000 ≈ 0.3935330000 ≥ 393533/1000000 ≈ 0.3935330000 holds
    repeat: dispersion verify adversary.round --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="adversary.regret" classname="adversary" time="3.809">
      <system-out>adversary.regret: proved
    rounds = [[(1043251991/1000000000, 33845/65536, 6087/10000), (3542539/1000000, 537/1024, 2/7), (14796013/500000, 783769/1000000, 862227/1000000), (35224003/3, 8041/10000, 3/4), (940822601/1000000000, 2/3, 46675/65536), (24121817827/500000000, 1/2, 7/10), (380224843271718811/125000, 28959/65536, 65445/65536), (14/25, 15219/32768, 7/9), (6443193/1000000, 7/8, 34/125), (91/9, 2477/62500, 1), (2028413879/500000, 193347/200000, 118223/500000)], [(154103/200000, 7/8, 7/64), (3893389/1000000, 2/5, 5973/8192), (381/40, 2/3, 1), (18938277/1000000, 349903/500000, 1/2)], [(77388287/1000000000, 1/16, 903881/1000000), (43809247/50000000, 1/5, 9/10)], [(1/5, 17/32, 1/4), (1429/3, 21163/32768, 991851/1000000), (55832343/250000, 1/3, 13/24), (689866586564511/125000000, 49425/65536, 3/4)], [(21141293/20, 2/9, 1/5), (1/16, 2/11, 1), (7/3, 6/11, 467/512), (1267107329068155, 4/5, 4/7), (171896445813413501/500000000, 58709/65536, 1/8), (2, 1/32, 2/3), (1397969/1000000, 3/5, 17/80), (193371/2000, 184661/500000, 2578…
    gap = 76/11
    expected losses: ≈31.28762277 ≥ 304/11 holds
    repeat: dispersion verify adversary.regret --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="adversary.step.printed" classname="adversary" time="0.048">
      <system-out>adversary.step.printed: refuted
    coins = [False, False, False]
    thresholds = [1/2, 1/4, 0]
    least threshold: 0 &lt; 0 is false
    ends of the interval that wins every round: 0 &lt; 0 is false
    replay: dispersion replay reports/witnesses/adversary.step.printed.json</system-out>
    </testcase>
    <testcase name="differential.adversary.step" classname="differential" time="2.023">
      <system-out>differential.adversary.step: supported
    not proved: there are too many paths for the budget
    coins = [True, True, False, True, True, True, True, False, True, False, True, True, … (1,000 in all)]
    gap = 4/7
    thresholds = [1/2, 3/4, 7/8, 13/16, 27/32, 55/64, 111/128, 223/256, 445/512, 891/1024, 1781/2048, 3563/4096, … (1,000 in all)]
    ends of the interval that wins every round: ≈0.86992524408022456586213144995892893229384609845258367339666695744091037700490580367853450604823054957762520269298765814910110711576064202473372033958685472963402259884345298049432612514096108588294498616943929857393978453513078183459206724333807829107342163951337297289946292270613397104893814011442608596693353509556023 &lt; ≈0.86992524408022456586213144995892893229384609845258367339666695744091037700490580367853450604823054957762520269298765814910110711576064202473372033958685472963402259884345298049432612514096108588294498616943929857393978453513078183459206724333807829107342163951337297289946292270613397104893814011442617929329538541744813 holds
    repeat: dispersion verify differential.adversary.step --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="adversary.regret.pathwise" classname="adversary" time="0.056">
      <system-out>adversary.regret.pathwise: refuted
    gap = 1
    rounds = [(False, 0)]
    utilities = [{2 on [0, 1/2); 1 on [1/2, 1]}]
    regret: 0 ≥ 1/2 is false
    replay: dispersion replay reports/witnesses/adversary.regret.pathwise.json</system-out>
    </testcase>
    <testcase name="differential.adversary.regret" classname="differential" time="2.158">
      <system-out>differential.adversary.regret: supported
    not proved: the budget is spent after 5 paths
    rounds = 1
    gap = 1
    player = AtThreshold()
    expected regret: 1/2 ≥ 1/2 holds
    repeat: dispersion verify differential.adversary.regret --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="adversary.clusters" classname="adversary" time="0.557">
      <system-out>adversary.clusters: supported
    not proved: adversary_runs.py:167: the float 2.000000000000001, computed before the run, cannot be followed
    coins = [False, False, True, True, False, False, True]
    skipped = 486
    j = 4
    count: 5 ≤ 5 holds
    repeat: dispersion verify adversary.clusters --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="dispersion.zero" classname="dispersion" time="1.045">
      <system-out>dispersion.zero: supported
    not proved: the strategy `step_sequences` cannot be followed
    utilities = [{2/9 on [0, 45053/65536); 4/9 on [45053/65536, 1]}, {3/4 on [0, 45053/65536); 11/12 on [45053/65536, 1]}, {1 on [0, 45053/65536); 3/11 on [45053/65536, ≈1.000000000); 2/5 on [≈1.000000000, 1]}, {1 on [0, ≈1.000000000); 2/7 on [≈1.000000000, 1]}, {3/4 on [0, 45053/65536); 11/12 on [45053/65536, 1]}, {4/5 on [0, 1/2^175); 5/6 on [1/2^175, 45053/65536); 2/5 on [45053/65536, ≈1.000000000); 1/3 on [≈1.000000000, 1]}, {9/10 on [0, 1/2^175); 1 on [1/2^175, ≈1.000000000); 2/7 on [≈1.000000000, 1]}, {1 on [0, 1/2^175); 5/6 on [1/2^175, 1]}]
    radius = 1
    count: 8 ≤ 8 holds
    repeat: dispersion verify dispersion.zero --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="dispersion.sublinear.printed" classname="dispersion" time="0.137">
      <system-out>dispersion.sublinear.printed: refuted
    pattern = [False]
    least expected regret a round, of any learner: 1/2 &lt; 1/2 is false
    replay: dispersion replay reports/witnesses/dispersion.sublinear.printed.json</system-out>
    </testcase>
    <testcase name="dispersion.needs-randomness.printed" classname="dispersion" time="0.418">
      <system-out>dispersion.needs-randomness.printed: refuted
    base = 2
    thresholds = [0, 1/2, 1/4, 3/4, 1/8, 5/8, 3/8, 7/8]
    T = (4, 16, 64, 256)
    count = [2, 2, 2, 2]
    allowed = [3, 3, 3, 3]
    2 + s(T) against count(1/T), where they come closest: 3 &lt; 2 is false
    replay: dispersion replay reports/witnesses/dispersion.needs-randomness.printed.json</system-out>
    </testcase>
    <testcase name="dispersion.deterministic" classname="dispersion" time="0.522">
      <system-out>dispersion.deterministic: supported
    not proved: dispersion.py:166: `fewest = min(2 * radius, Fraction(1)) * rounds - sum(digits(rounds, base))` cannot be followed: TypeError (unsupported operand type(s) for divmod(): 'Unknown' and 'Unknown')
    rounds = 16
    radius = 1/2^130
    base = 2
    count: 1 ≤ ≈1.000000000000000000000000000000000000024 holds
    repeat: dispersion verify dispersion.deterministic --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.rate" classname="theorem1" time="0.330">
      <system-out>theorem1.rate: proved
    T = 2605
    A = 19754863739/1000000000
    S = 5862558282642055/2
    rate = 1/4
    against another rate: √(10292284008019/400000000) + 5862558282642055/2 ≈ 2931279141321187.907948743344698379405300 ≤ 732819785330296981426239/250000000 ≈ 2931279141321187.925704956000000000000000 holds
    repeat: dispersion verify theorem1.rate --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="dispersion.regret" classname="dispersion" time="0.632">
      <system-out>dispersion.regret: proved
    T = 2835819
    beta = 431213/500000
    d = 42388932359628827792557211648
    L = 577/20
    c = 1
    m = 63997507/500000000
    jumping = 6051/8192
    bound: ≈877585166625279586.9003277741071192356008 ≤ ≈877585166625279589.7516639086027544457565 holds
    repeat: dispersion verify dispersion.regret --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="dispersion.logarithm" classname="dispersion" time="0.279">
      <system-out>dispersion.logarithm: proved
    T = 2
    a = 1
    m = 1/2
    √(ln 2) ≈ 0.8325546112 ≤ √(2/e) ≈ 0.8577638850 holds
    repeat: dispersion verify dispersion.logarithm --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="dispersion.powers" classname="dispersion" time="1.253">
      <system-out>dispersion.powers: proved
    T = 20385
    beta = 681/1024
    d = 20385
    L = 160481/1024
    c = 1804781/200000000
    m = 33/10
    the rest: ≈4838.048115 ≤ ≈4838.048138 holds
    repeat: dispersion verify dispersion.powers --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="dispersion.decay" classname="dispersion" time="0.522">
      <system-out>dispersion.decay: proved
    T = 271655842
    beta = 65421/65536
    x = 11089075969932892
    y = 28674295183/1000000
    z = 28674295183/1000000
    ≈2.346441038e+22 ≤ 5544537984995120295183·271655842^(196723/262144)/500000 ≈ 2.366516664e+22 holds
    repeat: dispersion verify dispersion.decay --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="dispersion.sublinear" classname="dispersion" time="3.128">
      <system-out>dispersion.sublinear: proved
    T = 425300683142
    beta = 3/4
    d = 315419547965584572416
    L = 4/5
    c = 184094727/250000000
    m = 32/15
    jumping = 1
    bound: ≈36701290137003799.40314562912553549637207 ≤ ≈36701290137003799.40414955797179402567995 holds
    repeat: dispersion verify dispersion.sublinear --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="sampler.distribution" classname="sampler" time="0.973">
      <system-out>sampler.distribution: supported
    not proved: the strategy `step_sequences` cannot be followed
    utilities = [{0 on [0, 1/2^120); 5/6 on [1/2^120, 1]}]
    rate = 15/8
    scale = 1
    bits = 6
    piece = (1/2^120, 1)
    with the others: 1 ≥ ≈0.9999999999999999999999999999999999998423 holds
    repeat: dispersion verify sampler.distribution --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="sampler.near-ties" classname="sampler" time="1.341">
      <system-out>sampler.near-ties: supported
    not proved: the strategy `step_sequences` cannot be followed
    repeat: dispersion verify sampler.near-ties --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="sampler.draws" classname="sampler" time="1.523">
      <system-out>sampler.draws: supported
    repeat: dispersion verify sampler.draws --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="sampler.weighted-majority" classname="sampler" time="0.431">
      <system-out>sampler.weighted-majority: supported
    not proved: sampler.py:48: the as_integer_ratio of a number cannot be followed
    repeat: dispersion verify sampler.weighted-majority --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.chord" classname="theorem1" time="0.256">
      <system-out>theorem1.chord: proved
    u = 1/64
    rate = 1/128
    e^(1/8192) ≈ 1.000122078 ≤ 1 + (e^(1/128) - 1)/64 ≈ 1.000122548 holds
    repeat: dispersion verify theorem1.chord --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.hoeffding" classname="theorem1" time="0.294">
      <system-out>theorem1.hoeffding: proved
    p = 940271/1000000
    rate = 1/1000000000
    ln(1 + 940271·(e^(1/1000000000) - 1)/1000000) ≈ 9.402710000e-10 ≤ 7522168001/8000000000000000000 ≈ 9.402710001e-10 holds
    repeat: dispersion verify theorem1.hoeffding --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.round" classname="theorem1" time="0.672">
      <system-out>theorem1.round: proved
    weights = [1, 696571589/1000000000]
    utility = [0, 1]
    rate = 1
    by Hoeffding's lemma: ln(1 + 696571589·e/1000000000) - ln(1696571589/1000000000) ≈ 0.5338496992 ≤ 7269144301/13572572712 ≈ 0.5355760072 holds
    repeat: dispersion verify theorem1.round --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.upper" classname="theorem1" time="1.662">
      <system-out>theorem1.upper: proved
    widths = [626801/65536, 15076741687/32768, 13/4, 561599/16, 65553520217263/1000000, 9061/16, 1/12]
    ball = [0, 0, 0, 0, 0, 1, 0]
    rounds = [(7/16, [62/125, 1/2, 61297/200000, 3/5, 91/2000, 1/8, 5183/32768]), (4/5, [17/120, 6587/32768, 4/9, 56917/200000, 30781/65536, 3/5, 7/9]), (1/6, [1/4, 0, 1, 146961/200000, 10/11, 924989/1000000, 5/18]), (5/12, [3/5, 147/1000, 23211/65536, 7097/65536, 1, 0, 41225/65536]), (1, [114261/200000, 7/11, 33/64, 45305/65536, 11/16, 1, 25259/32768])]
    rate = 259399/1000000000
    L = 9/128
    radius = 2275307/1000000
    by Hoeffding's lemma: ≈0.0008041538287 ≤ ≈0.0008041954356 holds
    repeat: dispersion verify theorem1.upper --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.ball" classname="theorem1" time="1.363">
      <system-out>theorem1.ball: proved
    widths = [1, 1]
    ball = [1, 1]
    rounds = [(1, [1, 0]), (1, [1, 3/4])]
    rate = 1/3
    L = 1
    radius = 1/4
    fall on the ball: 5/4 ≤ 5/4 holds
    repeat: dispersion verify theorem1.ball --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.piece" classname="theorem1" time="0.311">
      <system-out>theorem1.piece: proved
    width = 65331/10
    near = 1
    U = 65331/10
    least = -1203/32
    rate = 1/64
    weight: 65331·e^(65331/640)/10 ≈ 1.405284647e+48 ≥ 65331·e^(-1203/2048)/10 ≈ 3630.895162 holds
    repeat: dispersion verify theorem1.piece --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.lower" classname="theorem1" time="2.694">
      <system-out>theorem1.lower: proved
    widths = [1, 1]
    ball = [1, 0]
    rounds = [(1, [1, 0]), (0, [0, 1]), (1, [1, 0]), (0, [0, 1]), (1, [1, 0]), (0, [0, 1]), (1, [1, 0]), (0, [0, 1]), (1, [1, 0]), (0, [0, 1]), (1, [1, 0]), (0, [0, 1]), … (50 in all)]
    rate = 1/3
    L = 0
    radius = 1/4
    W_T: ≈43305.12603 ≥ ≈42901.69723 holds
    repeat: dispersion verify theorem1.lower --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.logarithm" classname="theorem1" time="0.249">
      <system-out>theorem1.logarithm: proved
    volume = 177/100
    least = -113/10
    weight = 54513/250000
    rate = 54513/250000
    log of the ratio: ln(54513/250000) - ln(177/100) ≈ -2.094001259 ≥ -6159969/2500000 ≈ -2.463987600 holds
    repeat: dispersion verify theorem1.logarithm --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.regret" classname="theorem1" time="5.385">
      <system-out>theorem1.regret: proved
    widths = [1, 1]
    ball = [1, 0]
    rounds = [(1, [1, 0]), (0, [0, 1]), (1, [1, 0]), (0, [0, 1]), (1, [1, 0]), (0, [0, 1]), (1, [1, 0]), (0, [0, 1]), (1, [1, 0]), (0, [0, 1]), (1, [1, 0]), (0, [0, 1]), … (50 in all)]
    rate = 1/3
    L = 0
    radius = 1/4
    regret − S: ≈3.789663396 ≤ ≈4.162774875 holds
    repeat: dispersion verify theorem1.regret --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.azuma" classname="theorem1" time="0.193">
      <system-out>theorem1.azuma: proved
    repeat: dispersion verify theorem1.azuma --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.volume.printed" classname="theorem1" time="0.046">
      <system-out>theorem1.volume.printed: refuted
    comparator = 0
    radius = 1/2
    R = 1/2
    share of the domain: 1/2 ≥ 1 is false
    replay: dispersion replay reports/witnesses/theorem1.volume.printed.json</system-out>
    </testcase>
    <testcase name="theorem1.volume" classname="theorem1" time="0.479">
      <system-out>theorem1.volume: supported
    not proved: the strategy `pointed_polygons` cannot be followed
    pointed = (Box(sides=[1]), [0])
    reach = 1/2
    radius = 1/2
    share of the domain: 1/2 ≥ 1/2 holds
    repeat: dispersion verify theorem1.volume --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.any-domain.printed" classname="theorem1" time="0.101">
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
    <testcase name="differential.theorem1.regret" classname="differential" time="6.402">
      <system-out>differential.theorem1.regret: supported
    not proved: the strategy `short_scenarios` cannot be followed
    scenario = Scenario(utilities=[{1 on [0, 1/8); 0 on [1/8, 1]}, {1 on [0, 1/8); 0 on [1/8, 1]}, {1 on [0, 1/8); 0 on [1/8, 1]}, {1 on [0, 1/8); 0 on [1/8, 1]}, {1 on [0, 1/8); 0 on [1/8, 1]}, {1 on [0, 1/8); 0 on [1/8, 1]}, {1 on [0, 1/8); 0 on [1/8, 1]}, {1 on [0, 1/8); 0 on [1/8, 1]}, {1 on [0, 1/8); 0 on [1/8, 1]}, {1 on [0, 1/8); 0 on [1/8, 1]}, {1 on [0, 1/8); 0 on [1/8, 1]}, {1 on [0, 1/8); 0 on [1/8, 1]}, … (200 in all)], rate=9/256, comparator=1/16, radius=1023/16384)
    regret = ≈59.40785007
    bound = 225/256 + (256/9)·ln(8192/1023) ≈ 60.05525701
    A = ln(8192/1023) ≈ 2.080418581
    S = 0
    regret − S: ≈59.40785007 ≤ 225/256 + (256/9)·ln(8192/1023) ≈ 60.05525701 holds
    repeat: dispersion verify differential.theorem1.regret --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.regret.reported" classname="theorem1" time="0.544">
      <system-out>theorem1.regret.reported: supported
    not proved: the strategy `short_scenarios` cannot be followed
    scenario = Scenario(utilities=[{1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, … (42 in all)], rate=161/324, comparator=7/8, radius=1023/16384)
    stretch = 4
    expected regret: ≈24.81194150 ≤ 4·(1127/432 + (324/161)·ln 8) ≈ 27.17404381 holds
    repeat: dispersion verify theorem1.regret.reported --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.regret.realised" classname="theorem1" time="0.707">
      <system-out>theorem1.regret.realised: supported
    scenario = Scenario(utilities=[{1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}], rate=11/4, comparator=1/4, radius=1/2^105)
    delta = 1/2
    trial = Trial(seed=7902165527737632, scale=1)
    samples = 4000
    limit = ≈28.26448309
    runs that far below their expected payoff: 0.25175 ≤ 1/2 is not rejected
    repeat: dispersion verify theorem1.regret.realised --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.regret.knapsack" classname="theorem1" time="3.094">
      <system-out>theorem1.regret.knapsack: supported
    source = Source(items=2, capacity=2, density=8, target=1/8, adaptive=True)
    rounds = 40000
    trial = Trial(seed=3571347997851150, scale=1)
    samples = 3
    H = 2
    rate = 0.046036148260027304
    mean regret: 144.06766847254355 ≤ ≈995.3397726 is not rejected
    repeat: dispersion verify theorem1.regret.knapsack --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="differential.theorem1.plain" classname="differential" time="0.777">
      <system-out>differential.theorem1.plain: supported
    not proved: the strategy `short_scenarios` cannot be followed
    repeat: dispersion verify differential.theorem1.plain --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.upper.printed" classname="theorem1" time="0.233">
      <system-out>theorem1.upper.printed: refuted
    plays = [({0 on [0, 1]}, 0), ({0 on [0, 1/2); 1 on [1/2, 1]}, 0)]
    rate = 1
    W_1 = 1
    realised_payoff = 0
    W_T: 1/2 + e/2 ≈ 1.859140914 ≤ 1 is false
    replay: dispersion replay reports/witnesses/theorem1.upper.printed.json</system-out>
    </testcase>
    <testcase name="differential.theorem1.upper" classname="differential" time="1.051">
      <system-out>differential.theorem1.upper: supported
    not proved: the strategy `short_scenarios` cannot be followed
    scenario = Scenario(utilities=[{1 on [0, 1/2); 0 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}], rate=1/1024, comparator=1/4, radius=1023/4096)
    expected_payoff = ≈1.000244141
    by Hoeffding's lemma: ≈2.384185223e-7 ≤ 1/2^22 ≈ 2.384185791e-7 holds
    repeat: dispersion verify differential.theorem1.upper --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.payoff" classname="theorem1" time="0.848">
      <system-out>theorem1.payoff: supported
    not proved: the strategy `short_scenarios` cannot be followed
    scenario = Scenario(utilities=[{5/7 on [0, 1/2^65); 2/9 on [1/2^65, 4611686018427387903/2^62); 4/5 on [4611686018427387903/2^62, 1]}, {7/12 on [0, 1/2^65); 1 on [1/2^65, 1]}, {7/12 on [0, 4611686018427387903/2^62); 1/5 on [4611686018427387903/2^62, 1]}], rate=3, comparator=1, radius=1023/2^73)
    λ Σ P_t against ln(W_T / W_0): ≈5.416666666666666665522976202189100526309 ≤ ln(e^(79/14)/2^65 + 36893488147419103223·e^(65/12)/2^65 + e^6/2^62) ≈ 5.416666666666666666845284341505429944536 holds
    repeat: dispersion verify theorem1.payoff --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="differential.theorem1.ball" classname="differential" time="2.079">
      <system-out>differential.theorem1.ball: supported
    not proved: the strategy `short_scenarios` cannot be followed
    scenario = Scenario(utilities=[{0 on [2, 339/160); 3/7 on [339/160, 17/8]}], rate=48, comparator=679/320, radius=1023/327680)
    slope = 735417/1000000
    fall on the ball: 752331591/40960000000 ≈ 0.01836747048 ≤ 752331591/40960000000 ≈ 0.01836747048 holds
    repeat: dispersion verify differential.theorem1.ball --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.total-weight.printed" classname="theorem1" time="0.150">
      <system-out>theorem1.total-weight.printed: refuted
    utilities = [{0 on [0, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}]
    rate = 1
    t = 1
    W_T against the sum to t: 1/2 + e/2 ≈ 1.859140914 = 1 is false
    replay: dispersion replay reports/witnesses/theorem1.total-weight.printed.json</system-out>
    </testcase>
    <testcase name="theorem1.lower.printed" classname="theorem1" time="0.239">
      <system-out>theorem1.lower.printed: refuted
    utilities = [{1 on [0, 1]}, {1 on [0, 1]}]
    rate = 1/3
    ends = [0, 1]
    U = 2
    S = 0
    W_T: e^(2/3) ≈ 1.947734041 ≥ 2 is false
    replay: dispersion replay reports/witnesses/theorem1.lower.printed.json</system-out>
    </testcase>
    <testcase name="differential.theorem1.lower" classname="differential" time="1.424">
      <system-out>differential.theorem1.lower: supported
    not proved: the strategy `short_scenarios` cannot be followed
    scenario = Scenario(utilities=[{1 on [0, 1]}, {0 on [0, 1]}, {5/12 on [0, 1/2^200); 1 on [1/2^200, 1]}, {0 on [0, 1/2^200); 1/5 on [1/2^200, 1]}], rate=1, comparator=≈0.5000000000, radius=≈0.4995117187)
    U = 11/5
    S = 0
    W_T: ≈9.025013499 ≥ ≈9.016200010 holds
    repeat: dispersion verify differential.theorem1.lower --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.initial-weight.printed" classname="theorem1" time="0.074">
      <system-out>theorem1.initial-weight.printed: refuted
    utility = {0 on [0, 1/2); 1 on [1/2, 1]}
    rate = 1
    W_1 against the ball's volume: 1/2 + e/2 ≈ 1.859140914 ≤ 1 is false
    replay: dispersion replay reports/witnesses/theorem1.initial-weight.printed.json</system-out>
    </testcase>
    <testcase name="theorem1.initial-weight" classname="theorem1" time="0.225">
      <system-out>theorem1.initial-weight: supported
    not proved: the budget is spent after 24 paths
    length = 277/100
    rate = 7/8
    place = 1/2
    R = 277/200
    W_0: 277/100 ≤ 277/100 holds
    repeat: dispersion verify theorem1.initial-weight --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="critical.breakpoints" classname="critical" time="1.860">
      <system-out>critical.breakpoints: supported
    not proved: the strategy `knapsacks` cannot be followed
    instance = {capacity 2882303761517117437/2^58; items (value, size): (1, 1/3), (288230376151711741/2^57, 288230376151711741/2^58), (8, 9)}
    breakpoints: 2 ≤ 3 holds
    repeat: dispersion verify critical.breakpoints --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="theorem2.capacity-one" classname="theorem2" time="0.441">
      <system-out>theorem2.capacity-one: supported
    not proved: theorem2.py:61: the as_integer_ratio of a number cannot be followed
    repeat: dispersion verify theorem2.capacity-one --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="theorem2.hypotheses" classname="theorem2" time="0.141">
      <system-out>theorem2.hypotheses: supported
    repeat: dispersion verify theorem2.hypotheses --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="theorem2.interval" classname="theorem2" time="1.171">
      <system-out>theorem2.interval: supported
    source = Source(items=2, capacity=2, density=1, target=0, adaptive=False)
    offset = 0
    reach = 1/4
    trial = Trial(seed=8572702200124462, scale=1)
    samples = 1200
    radius = 1/4
    critical values a round: 0.1775 ≤ (1/4)·ln 2 ≈ 0.1732867951 is not rejected
    repeat: dispersion verify theorem2.interval --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="theorem2.half" classname="theorem2" time="2.084">
      <system-out>theorem2.half: supported
    source = Source(items=2, capacity=3, density=1, target=0, adaptive=False)
    rounds = 100000
    beta = 1/3
    trial = Trial(seed=1192558502967463, scale=1)
    samples = 1
    mean of count(1/47): 2344.0 ≤ 1 + √(50000·ln 400000) + (400000/47)·ln 3 ≈ 10153.98645 is not rejected
    repeat: dispersion verify theorem2.half --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="theorem2.one" classname="theorem2" time="1.893">
      <system-out>theorem2.one: supported
    source = Source(items=2, capacity=3, density=2, target=0, adaptive=True)
    rounds = 100000
    beta = 3/4
    trial = Trial(seed=7266062679144153, scale=1)
    samples = 1
    mean of count(1/5624): 81.0 ≤ (1/3)·ln 5624 + (56250/703)·ln 3 + √((112500/703)·ln 3·ln 5624) ≈ 129.7453867 is not rejected
    repeat: dispersion verify theorem2.one --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="lemma2.series" classname="lemma2" time="0.207">
      <system-out>lemma2.series: proved
    s = 1/1000000
    e^(1/1000000) - 1 ≈ 1.000000500000166666708333341666668055556e-6 ≤ 6000001/5999998000000 ≈ 1.000000500000166666722222240740746913582e-6 holds
    repeat: dispersion verify lemma2.series --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="lemma2.bernstein" classname="lemma2" time="0.454">
      <system-out>lemma2.bernstein: proved
    mu = 788951169688295/256
    N = 1024
    s = 1 / (1/3 + √(788951169688295 / (512·ln 1024))) ≈ 2.120910498e-6
    bound: ≈3081847042909.717727953080621656227247768 ≤ 788951169688295/256 + (1/3)·ln 1024 + √((788951169688295/128)·ln 1024) ≈ 3081847042909.717728361442660501684622751 holds
    repeat: dispersion verify lemma2.bernstein --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="lemma2.cells" classname="lemma2" time="0.345">
      <system-out>lemma2.cells: proved
    M = 0
    T = 1
    K = 1
    second: 1 + (1/3)·ln 2 + √(2·ln 2) ≈ 2.408459083 ≤ 1 + (1/3)·ln 2 + √(2·ln 2) ≈ 2.408459083 holds
    repeat: dispersion verify lemma2.cells --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="theorem2.pairs" classname="theorem2" time="0.200">
      <system-out>theorem2.pairs: proved
    radius = 1
    T = 1
    n = 2
    b = 1
    C = 2
    the two densities: (1/2)·ln 2 ≈ 0.3465735903 ≤ (1/2)·ln 2 ≈ 0.3465735903 holds
    repeat: dispersion verify theorem2.pairs --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="theorem2.joined" classname="theorem2" time="0.569">
      <system-out>theorem2.joined: proved
    radius = 821786821/250000000
    T = 2940652578
    n = 1342757733889772800
    b = 5293789627/1000000
    C = 39171/20
    what is added to M: ≈393450.4101944473862184990257249027193274 ≤ ≈393450.4101944473862198905704379386430393 holds
    repeat: dispersion verify theorem2.joined --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="theorem2.cover" classname="theorem2" time="0.226">
      <system-out>theorem2.cover: proved
    centre = 0
    radius = 1
    kappa = 1
    T = 1
    bound: 3 ≤ 3 holds
    repeat: dispersion verify theorem2.cover --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="theorem2.regret" classname="theorem2" time="0.549">
      <system-out>theorem2.regret: proved
    T = 2
    kappa = 1
    H = 1
    bound: 3 + (1/3)·ln 2 + √(6·ln 2) + √(ln 2) ≈ 6.102937652 ≤ 3 + (1/3)·ln 2 + √(6·ln 2) + √(ln 2) ≈ 6.102937652 holds
    repeat: dispersion verify theorem2.regret --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="theorem2.dependent-items.printed" classname="theorem2" time="1.190">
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
    <testcase name="theorem2.dependent-rounds.printed" classname="theorem2" time="0.384">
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
    <testcase name="theorem2.dependent-sizes" classname="theorem2" time="3.729">
      <system-out>theorem2.dependent-sizes: refuted
    rounds = 14
    capacity = 4
    b = 3
    radius = 1/1000
    trial = Trial(seed=6232229807677436, scale=8)
    samples = 256
    excess over the bound, by T = {14: 6, 56: 40, 224: 178, 896: 766}
    mean of count(ε): 13.546875 ≤ 1 + √(7·ln 56) + (63/125)·ln 4 ≈ 7.006937062 is rejected (p ≤ 1.3e-72)
    replay: dispersion replay reports/witnesses/theorem2.dependent-sizes.json</system-out>
    </testcase>
    <testcase name="critical.formula" classname="critical" time="0.773">
      <system-out>critical.formula: proved
    repeat: dispersion verify critical.formula --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="density.mean" classname="density" time="0.332">
      <system-out>density.mean: proved
    pieces = [(811613/2, 1)]
    C = 2
    b = 1
    b E[v] ln C: (1/2)·ln 2 ≈ 0.3465735903 ≤ (1/2)·ln 2 ≈ 0.3465735903 holds
    repeat: dispersion verify density.mean --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="density.gaussian" classname="density" time="0.219">
      <system-out>density.gaussian: proved
    mean = 0
    deviation = 1
    offset = 0
    density: √(1/(2·π)) ≈ 0.3989422804 ≤ √(1/(2·π)) ≈ 0.3989422804 holds
    repeat: dispersion verify density.gaussian --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="lemma2.bound" classname="lemma2" time="0.587">
      <system-out>lemma2.bound: supported
    rounds = 100000
    steps = RandomSteps(sites=2, jumps=1)
    radius = 1/40
    trial = Trial(seed=8203478126547549, scale=1)
    samples = 4
    M = 50000
    mean of count(ε), by Hoeffding: 50147.25 ≤ 50001 + √(50000·ln 200000) ≈ 50782.21932 is not rejected
    repeat: dispersion verify lemma2.bound --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="lemma2.maximum" classname="lemma2" time="2.025">
      <system-out>lemma2.maximum: supported
    not proved: lemma2.py:92: the conclusion, 120 − (3229246017998554007515224836513361914702373052027101855019452571777443225693460738647242589141914189510779823172801/1000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000)^sums − (46285859591312607441051555990024854110734013745721793255278820195476686234939603920610477111034103382987844132143481/1000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000)^sums − (330937915992666627362763967504906385851165416109592253068104639485488348351622439401367416450210243050975102619227421/1000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000)^sums − (1574972829154139751465062654866240487531569322736877966324158220086280056861569646317268114302905964562919417488705381/1000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000)^sums −  … 999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999998919/1000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000)^sums − (999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999/1000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000)^sums ≤ 12 + ln(sums)/3 + √2·√12·√ln(sums), was not shown: neither a proof nor a counterexample was found within the budget
    terms = 120
    chance = 89/120
    sums = 2
    mean of the largest: ≈91.70072644 ≤ 89 + (1/3)·ln 2 + √(178·ln 2) ≈ 100.3387130 holds
    repeat: dispersion verify lemma2.maximum --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="lemma2.dependent" classname="lemma2" time="0.275">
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
    <testcase name="density.bound" classname="density" time="1.395">
      <system-out>density.bound: supported
    not proved: the strategy `step_densities` cannot be followed
    first = {1 on [0, 1]}
    second = {1 on [0, 1]}
    sizes = Sizes(first=2, second=1, capacity=2)
    b = 1
    peak density of the critical value: (1/2)·ln 2 ≈ 0.3465735903 ≤ (1/2)·ln 2 ≈ 0.3465735903 holds
    repeat: dispersion verify density.bound --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="density.sharp" classname="density" time="1.437">
      <system-out>density.sharp: supported
    not proved: the strategy `step_densities` cannot be followed
    first = {1 on [0, 1]}
    second = {1 on [0, 1]}
    sizes = Sizes(first=2, second=1, capacity=2)
    b = 1
    peak density of the critical value: (1/2)·ln 2 ≈ 0.3465735903 ≤ (1/2)·ln 2 ≈ 0.3465735903 holds
    repeat: dispersion verify density.sharp --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="density.bound.transcript" classname="density" time="0.227">
      <system-out>density.bound.transcript: refuted
    first = {0 on [0, 1/2); 2 on [1/2, 1]}
    second = {0 on [0, 1/2); 2 on [1/2, 1]}
    sizes = Sizes(first=2, second=1, capacity=2)
    b = √2 ≈ 1.414213562
    peak density of the critical value: (3/2)·ln 2 ≈ 1.039720771 ≤ ln 2 ≈ 0.6931471806 is false
    replay: dispersion replay reports/witnesses/density.bound.transcript.json</system-out>
    </testcase>
    <testcase name="density.sampled" classname="density" time="0.613">
      <system-out>density.sampled: supported
    repeat: dispersion verify density.sampled --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="density.gaussian.range.printed" classname="density" time="0.058">
      <system-out>density.gaussian.range.printed: refuted
    mean = 1
    deviation = 1
    probability of (0, 1]: ≈0.3413447461 ≥ 1 is false
    replay: dispersion replay reports/witnesses/density.gaussian.range.printed.json</system-out>
    </testcase>
    <testcase name="density.gaussian.truncated" classname="density" time="0.054">
      <system-out>density.gaussian.truncated: refuted
    mean = 1
    deviation = 1
    density at the mean: ≈1.168737135 ≤ √(1/(2·π)) ≈ 0.3989422804 is false
    replay: dispersion replay reports/witnesses/density.gaussian.truncated.json</system-out>
    </testcase>
    <testcase name="density.gaussian.renormalised" classname="density" time="0.405">
      <system-out>density.gaussian.renormalised: supported
    not proved: density.py:211: the as_integer_ratio of a number cannot be followed
    mean = 1
    deviation = 4
    value = 1
    density: ≈1.010427340 ≤ 1 + √(1/(8·π)) ≈ 1.199471140 holds
    repeat: dispersion verify density.gaussian.renormalised --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.regret.lipschitz" classname="theorem1" time="1.371">
      <system-out>theorem1.regret.lipschitz: supported
    not proved: bounds.py:38: the function enclosed cannot be followed
    scenario = Scenario(utilities=[{4095/4096 + (1/4096)·ρ on [0, 1/2); (1/4096)·ρ on [1/2, 1]}, {(1/4096)·ρ on [0, 1/2); 4095/4096 + (1/4096)·ρ on [1/2, 1]}, {4095/4096 + (1/4096)·ρ on [0, 1/2); (1/4096)·ρ on [1/2, 1]}, {(1/4096)·ρ on [0, 1/2); 4095/4096 + (1/4096)·ρ on [1/2, 1]}, {4095/4096 + (1/4096)·ρ on [0, 1/2); (1/4096)·ρ on [1/2, 1]}, {(1/4096)·ρ on [0, 1/2); 4095/4096 + (1/4096)·ρ on [1/2, 1]}, {4095/4096 + (1/4096)·ρ on [0, 1/2); (1/4096)·ρ on [1/2, 1]}, {(1/4096)·ρ on [0, 1/2); 4095/4096 + (1/4096)·ρ on [1/2, 1]}, {4095/4096 + (1/4096)·ρ on [0, 1/2); (1/4096)·ρ on [1/2, 1]}, {(1/4096)·ρ on [0, 1/2); 4095/4096 + (1/4096)·ρ on [1/2, 1]}, {4095/4096 + (1/4096)·ρ on [0, 1/2); (1/4096)·ρ on [1/2, 1]}, {(1/4096)·ρ on [0, 1/2); 4095/4096 + (1/4096)·ρ on [1/2, 1]}, … (200 in all)], rate=18387828736/282429536481, comparator=11/12, radius=341/4096)
    regret = ≈28.62794223
    bound = ≈29.16741280
    A = ln(2048/341) ≈ 1.792736509
    S = 8525/2^21
    regret − S: ≈28.62387719 ≤ 459695718400/282429536481 + (282429536481/18387828736)·ln(2048/341) ≈ 29.16334776 holds
    repeat: dispersion verify theorem1.regret.lipschitz --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.regret.plane" classname="theorem1" time="1.414">
      <system-out>theorem1.regret.plane: supported
    not proved: the strategy `_chequered` cannot be followed
    scenario = Scenario(utilities=[Planar(first={(1/4096)·ρ on [0, 1]}, edges=(0, 1/3, 2/3, 1), sections=({2047/2048 + (1/4096)·ρ on [0, 1]}, {2047/2048 + (1/4096)·ρ on [0, 1/3); (1/4096)·ρ on [1/3, 1]}, {(1/4096)·ρ on [0, 1]})), Planar(first={(1/4096)·ρ on [0, 1]}, edges=(0, 1/3, 2/3, 1), sections=({(1/4096)·ρ on [0, 1]}, {(1/4096)·ρ on [0, 1/3); 2047/2048 + (1/4096)·ρ on [1/3, 1]}, {2047/2048 + (1/4096)·ρ on [0, 2/3); (1/4096)·ρ on [2/3, 1]})), Planar(first={(1/4096)·ρ on [0, 1]}, edges=(0, 1/3, 2/3, 1), sections=({2047/2048 + (1/4096)·ρ on [0, 1]}, {(1/4096)·ρ on [0, 1]}, {(1/4096)·ρ on [0, 2/3); 2047/2048 + (1/4096)·ρ on [2/3, 1]})), Planar(first={(1/4096)·ρ on [0, 1]}, edges=(0, 1/3, 2/3, 1), sections=({(1/4096)·ρ on [0, 1]}, {2047/2048 + (1/4096)·ρ on [0, 1]}, {2047/2048 + (1/4096)·ρ on [0, 1/3); (1/4096)·ρ on [1/3, 1]})), Planar(first={(1/4096)·ρ on [0, 1]}, edges=(0, 1/3, 2/3, 1), sections=({2047/2048 + (1/4096)·ρ on [0, 2/3); (1/4096)·ρ on [2/3, 1]}, {(1/4096)·ρ on [0, 1]}, {(1/4096)·ρ on [0…
    regret = ≈14.02009739
    bound = 132439480345/46438023168 + (531441/100352)·ln(1048576/116281) ≈ 14.49830398
    A = ln(1048576/116281) ≈ 2.199178657
    S = 5115/262144
    regret − S: ≈14.00058522 ≤ 501760/177147 + (531441/100352)·ln(1048576/116281) ≈ 14.47879181 holds
    repeat: dispersion verify theorem1.regret.plane --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.lipschitz.sharp" classname="theorem1" time="0.674">
      <system-out>theorem1.lipschitz.sharp: supported
    not proved: bounds.py:82: the as_integer_ratio of a number cannot be followed
    scenario = Scenario(utilities=[Planar(first={(1/256)·ρ on [0, 1]}, edges=(0, 1/2, 1), sections=({127/128 + (1/256)·ρ on [0, 1]}, {(1/256)·ρ on [0, 1]})), Planar(first={(1/256)·ρ on [0, 1]}, edges=(0, 1/2, 1), sections=({(1/256)·ρ on [0, 1]}, {127/128 + (1/256)·ρ on [0, 1]})), Planar(first={(1/256)·ρ on [0, 1]}, edges=(0, 1/2, 1), sections=({127/128 + (1/256)·ρ on [0, 1]}, {(1/256)·ρ on [0, 1]})), Planar(first={(1/256)·ρ on [0, 1]}, edges=(0, 1/2, 1), sections=({(1/256)·ρ on [0, 1]}, {127/128 + (1/256)·ρ on [0, 1]})), Planar(first={(1/256)·ρ on [0, 1]}, edges=(0, 1/2, 1), sections=({127/128 + (1/256)·ρ on [0, 1]}, {(1/256)·ρ on [0, 1]})), Planar(first={(1/256)·ρ on [0, 1]}, edges=(0, 1/2, 1), sections=({(1/256)·ρ on [0, 1]}, {127/128 + (1/256)·ρ on [0, 1]})), Planar(first={(1/256)·ρ on [0, 1]}, edges=(0, 1/2, 1), sections=({127/128 + (1/256)·ρ on [0, 1]}, {(1/256)·ρ on [0, 1]})), Planar(first={(1/256)·ρ on [0, 1]}, edges=(0, 1/2, 1), sections=({(1/256)·ρ on [0, 1]}, {127/128 + (1/256)·ρ on [0, 1]}…
    r = 1023/2048
    L = 1/128
    regret − k: ≈6.216835737 ≤ 1 + √(60·ln(2048/1023)) ≈ 7.453483804 holds
    repeat: dispersion verify theorem1.lipschitz.sharp --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="mwis.critical" classname="mwis" time="0.514">
      <system-out>mwis.critical: supported
    not proved: the strategy `graphs` cannot be followed
    graph = Graph(weights=(1, 1152921504606846975/2^60, 1, 1, 35184372088833/2^45, ≈1.000000000, 1), edges=((2, 3), (3, 4)))
    domain = (-2/3, 4/3)
    nudge = 5
    rho = ≈0.2666666667
    breakpoints: 1 ≤ 2 holds
    repeat: dispersion verify mwis.critical --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="families.auction" classname="families" time="0.458">
      <system-out>families.auction: supported
    not proved: there are too many paths for the budget
    repeat: dispersion verify families.auction --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="families.two-reserves" classname="families" time="0.416">
      <system-out>families.two-reserves: supported
    not proved: there are too many paths for the budget
    repeat: dispersion verify families.two-reserves --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="families.independent-set" classname="families" time="0.639">
      <system-out>families.independent-set: supported
    not proved: the strategy `graphs` cannot be followed
    repeat: dispersion verify families.independent-set --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="families.integrals" classname="families" time="1.207">
      <system-out>families.integrals: supported
    not proved: weights.py:43: the numerator of a number cannot be followed
    repeat: dispersion verify families.integrals --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="families.draws" classname="families" time="0.901">
      <system-out>families.draws: supported
    repeat: dispersion verify families.draws --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="families.near-ties" classname="families" time="0.963">
      <system-out>families.near-ties: supported
    not proved: weights.py:137: the float 7.276401703419746e-12, computed before the run, cannot be followed
    repeat: dispersion verify families.near-ties --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="families.floats" classname="families" time="1.037">
      <system-out>families.floats: supported
    not proved: weights.py:157: the as_integer_ratio of a number cannot be followed
    utilities = [{0 on [0, 1]}, {1/2 + (-1/2)·ρ on [0, 1]}, {1 on [0, 1]}, {0 on [0, 1/2^110); ≈0.5000000000 + (≈-1.500000000)·ρ on [1/2^110, ≈0.3333333333); 0 on [≈0.3333333333, 1]}, {1 + (-1)·ρ on [0, 1]}]
    rate = 9/4
    repeats = 7
    start = 2
    off = ≈2.689374847e-12
    regret: ≈4.528990201 ≤ ≈7.626500629 holds
    repeat: dispersion verify families.floats --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="families.count" classname="families" time="1.227">
      <system-out>families.count: supported
    not proved: the budget is spent after 10 paths
    repeat: dispersion verify families.count --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="semibandit.cell" classname="semibandit" time="0.787">
      <system-out>semibandit.cell: supported
    not proved: the strategy `knapsacks` cannot be followed
    repeat: dispersion verify semibandit.cell --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="semibandit.unbiased" classname="semibandit" time="0.786">
      <system-out>semibandit.unbiased: supported
    not proved: semibandit.py:69: `learner, random, played = ExactExp3Set(scenario.rate, last.domain), Random(seed), []` cannot be followed: TypeError (The only supported seed types are: None,
    int, float, str, bytes, and bytearray.)
    repeat: dispersion verify semibandit.unbiased --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="semibandit.regret.enumerated" classname="semibandit" time="0.640">
      <system-out>semibandit.regret.enumerated: supported
    not proved: the budget is spent after 14 paths
    scenario = Scenario(utilities=[{1 on [0, 1/2); 0 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}], rate=1/2, comparator=1/4, radius=1023/4096)
    T = 4
    M = 1
    A = ln(2048/1023) ≈ 0.6941242202
    expected regret − S: ≈1.415308599 ≤ 1 + 2·ln(2048/1023) ≈ 2.388248440 holds
    repeat: dispersion verify semibandit.regret.enumerated --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="semibandit.regret" classname="semibandit" time="2.366">
      <system-out>semibandit.regret: supported
    needle = Needle(width=1/8, others=7, dull=200, winning=200)
    trial = Trial(seed=3801709008111775, scale=1)
    samples = 24
    mean regret: 77.2310791015625 ≤ √(6400·(-ln(1/8))) ≈ 115.3621509 is not rejected
    repeat: dispersion verify semibandit.regret --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="bandit.update" classname="bandit" time="0.454">
      <system-out>bandit.update: supported
    not proved: bandit.py:47: `learner, gaps = BanditLearner(rate, points=points, seed=seed), []` cannot be followed: TypeError (The only supported seed types are: None,
    int, float, str, bytes, and bytearray.)
    repeat: dispersion verify bandit.update --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="bandit.regret.enumerated" classname="bandit" time="0.626">
      <system-out>bandit.regret.enumerated: supported
    not proved: bandit.py:84: the function enclosed cannot be followed
    scenario = Scenario(utilities=[{1 on [0, 1/3); 0 on [1/3, 2/3); 1/1024 on [2/3, 1]}, {1 on [0, 1/3); 0 on [1/3, 2/3); 1/1024 on [2/3, 1]}, {1 on [0, 1/3); 0 on [1/3, 2/3); 1/1024 on [2/3, 1]}, {1 on [0, 1/3); 0 on [1/3, 2/3); 1/1024 on [2/3, 1]}], rate=1/2, comparator=1/6, radius=341/2048)
    points = 2
    expected regret − S, against squared losses: ≈1.414278231 ≤ 1046529/1048576 + 2·ln 2 ≈ 2.384342190 holds
    repeat: dispersion verify bandit.regret.enumerated --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="bandit.regret" classname="bandit" time="2.123">
      <system-out>bandit.regret: supported
    needle = Needle(width=1/2, others=1, dull=300, winning=300)
    trial = Trial(seed=4479916939957103, scale=1)
    samples = 24
    mean regret: 33.744913736979164 ≤ √(2400·ln 2) ≈ 40.78667961 is not rejected
    repeat: dispersion verify bandit.regret --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="shifting.regret" classname="shifting" time="1.050">
      <system-out>shifting.regret: supported
    not proved: the strategy `_short_drifts` cannot be followed
    drift = [Stretch(utilities=[{1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, … (90 in all)], comparator=1/4, radius=1023/4096), Stretch(utilities=[{0 on [0, 1/2); 1 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, … (90 in all)], comparator=3/4, radius=1023/4096)]
    rate = √(2·(2·ln(2048/1023) + ln 179 + 178·ln(179/178)) / 45) ≈ 0.5801469444
    share = 1/179
    S = 0
    B = 2·ln(2048/1023) + ln 179 + 178·ln(179/178) ≈ 7.572835734
    T = 180
    regret − S: ≈20.58768440 ≤ √(90·(2·ln(2048/1023) + ln 179 + 178·ln(179/178))) ≈ 26.10661250 holds
    repeat: dispersion verify shifting.regret --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="shifting.no-share" classname="shifting" time="0.092">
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
    <testcase name="shifting.comparator" classname="shifting" time="1.015">
      <system-out>shifting.comparator: supported
    not proved: the strategy `step_sequences` cannot be followed
    repeat: dispersion verify shifting.comparator --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="shifting.weights" classname="shifting" time="0.768">
      <system-out>shifting.weights: supported
    not proved: the strategy `step_sequences` cannot be followed
    repeat: dispersion verify shifting.weights --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="differential.private.ratio" classname="differential" time="1.746">
      <system-out>differential.private.ratio: supported
    not proved: the strategy `step_sequences` cannot be followed
    utilities = [{1 on [0, ≈1.000000000); 0 on [≈1.000000000, 1]}, {1/8 on [0, 17/180); 2/9 on [17/180, ≈1.000000000); 9/10 on [≈1.000000000, 1]}]
    opposed = True
    stretch = 1
    scale = 1
    eta = 11/64
    log of the ratio: ≈0.17187499999999999999999999999999999999999999999999999999649088222654294748745998541323375319663131150690865773890636295408686266439655597097919631354497472647589781848801240557793453171175881523051641111806904472740412635625459952981240273408351270081900132320306995549211979498282785370580579525742567806649647042162919 ≤ 11/64 holds
    repeat: dispersion verify differential.private.ratio --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="private.ratio.unhalved" classname="private" time="0.121">
      <system-out>private.ratio.unhalved: refuted
    width = 2/3
    one = (0, 1)
    other = (1, 0)
    eta = 1
    log of the ratio: ln(e/(2/3 + e/3)) - ln(1/(1/3 + 2·e/3)) ≈ 1.310550090 ≤ 1 is false
    log of the ratio: ln(e/(2/3 + e/3)) - ln(1/(1/3 + 2·e/3)) ≈ 1.310550090 ≤ 1 is false
    replay: dispersion replay reports/witnesses/private.ratio.unhalved.json</system-out>
    </testcase>
    <testcase name="private.utility" classname="private" time="1.093">
      <system-out>private.utility: supported
    not proved: there are too many paths for the budget
    case = (Scenario(utilities=[{1 on [0, 1/256); 0 on [1/256, 1]}], rate=22827/1024, comparator=1/512, radius=1023/524288), 1/256)
    shortfall = (2048/22827)·(ln(262144/1023) + ln 256) ≈ 0.9950956232
    probability of a larger shortfall: 255/(256·(255/256 + e^(22827/2048)/256)) ≈ 0.003666909033 ≤ 1/256 holds
    repeat: dispersion verify private.utility --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="private.rounding" classname="private" time="0.305">
      <system-out>private.rounding: supported
    repeat: dispersion verify private.rounding --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="private.slopes" classname="private" time="0.517">
      <system-out>private.slopes: supported
    repeat: dispersion verify private.slopes --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="private.online" classname="private" time="0.456">
      <system-out>private.online: supported
    not proved: private.py:239: `rate = private_rate(eta, delta, rounds)` cannot be followed: AttributeError (_ball)
    width = 3/8
    later = [(1, 1)]
    rounds = 9
    eta = 4
    delta = 1/2
    rate = 707926816060263/2^50
    the least δ: ≈0.06231531555 ≤ 1/2 holds
    repeat: dispersion verify private.online --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="private.weight" classname="private" time="0.178">
      <system-out>private.weight: proved
    point = (0, 0, 0)
    eta = 1/12
    1 ≤ e^(1/24) ≈ 1.042546905 holds
    repeat: dispersion verify private.weight --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="private.ratio" classname="private" time="0.594">
      <system-out>private.ratio: proved
    pieces = [(18/5, (523949/125, 4369/32768, 1/2)), (18/5, (523949/125, 4369/32768, 1/2))]
    point = (13610601/1000000000, 41/64, 64993/1000000)
    eta = 1/1000000000
    density: ≈0.1388885978 ≤ ≈0.1388885979 holds
    repeat: dispersion verify private.ratio --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="private.shortfall" classname="private" time="0.179">
      <system-out>private.shortfall: proved
    repeat: dispersion verify private.shortfall --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="private.composition" classname="private" time="0.262">
      <system-out>private.composition: proved
    eta = 1/2
    delta = 1/3
    T = 132226905724386
    share = 999999/1000000
    privacy loss: ≈0.4999994533 ≤ 1/2 holds
    repeat: dispersion verify private.composition --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="differential.critical-value" classname="differential" time="0.339">
      <system-out>differential.critical-value: supported
    not proved: the strategy `knapsacks` cannot be followed
    repeat: dispersion verify differential.critical-value --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="differential.utility" classname="differential" time="1.238">
      <system-out>differential.utility: supported
    not proved: the strategy `knapsacks` cannot be followed
    repeat: dispersion verify differential.utility --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="differential.utility.crowded" classname="differential" time="1.654">
      <system-out>differential.utility.crowded: supported
    not proved: the strategy `ladders` cannot be followed
    repeat: dispersion verify differential.utility.crowded --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="differential.greedy" classname="differential" time="0.938">
      <system-out>differential.greedy: supported
    not proved: the strategy `knapsacks` cannot be followed
    repeat: dispersion verify differential.greedy --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="differential.weights" classname="differential" time="1.514">
      <system-out>differential.weights: supported
    not proved: the strategy `step_sequences` cannot be followed
    repeat: dispersion verify differential.weights --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="differential.regret" classname="differential" time="0.655">
      <system-out>differential.regret: supported
    not proved: the strategy `knapsacks` cannot be followed
    repeat: dispersion verify differential.regret --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="differential.sampler" classname="differential" time="0.734">
      <system-out>differential.sampler: supported
    not proved: the strategy `step_sequences` cannot be followed
    repeat: dispersion verify differential.sampler --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="differential.count" classname="differential" time="0.773">
      <system-out>differential.count: supported
    not proved: the strategy `step_sequences` cannot be followed
    repeat: dispersion verify differential.count --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="differential.fast.utility" classname="differential" time="1.406">
      <system-out>differential.fast.utility: supported
    not proved: the strategy `knapsacks` cannot be followed
    repeat: dispersion verify differential.fast.utility --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="differential.fast.jumps" classname="differential" time="1.334">
      <system-out>differential.fast.jumps: supported
    not proved: fast.py:75: a conversion to a float cannot be followed
    repeat: dispersion verify differential.fast.jumps --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="differential.fast.regret" classname="differential" time="1.954">
      <system-out>differential.fast.regret: supported
    not proved: fast.py:107: the as_integer_ratio of a number cannot be followed
    repeat: dispersion verify differential.fast.regret --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="differential.fast.draws" classname="differential" time="0.692">
      <system-out>differential.fast.draws: supported
    repeat: dispersion verify differential.fast.draws --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="differential.fast.sliver" classname="differential" time="0.615">
      <system-out>differential.fast.sliver: supported
    not proved: fast.py:162: a conversion to a float cannot be followed
    repeat: dispersion verify differential.fast.sliver --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="differential.learner.regret" classname="differential" time="1.501">
      <system-out>differential.learner.regret: supported
    not proved: learner.py:52: a conversion to a float cannot be followed
    repeat: dispersion verify differential.learner.regret --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="differential.learner.draws" classname="differential" time="0.595">
      <system-out>differential.learner.draws: supported
    repeat: dispersion verify differential.learner.draws --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="differential.semibandit.cell" classname="differential" time="0.893">
      <system-out>differential.semibandit.cell: supported
    not proved: the strategy `knapsacks` cannot be followed
    repeat: dispersion verify differential.semibandit.cell --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="differential.semibandit" classname="differential" time="0.776">
      <system-out>differential.semibandit: supported
    not proved: learners.py:75: `whole, looped = (kind(scale=_scale(instances), **options) for _ in range(2))` cannot be followed: TypeError (The only supported seed types are: None,
    int, float, str, bytes, and bytearray.)
    repeat: dispersion verify differential.semibandit --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="differential.bandit" classname="differential" time="0.756">
      <system-out>differential.bandit: supported
    not proved: learners.py:75: `whole, looped = (kind(scale=_scale(instances), **options) for _ in range(2))` cannot be followed: TypeError (The only supported seed types are: None,
    int, float, str, bytes, and bytearray.)
    repeat: dispersion verify differential.bandit --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="differential.shifting" classname="differential" time="1.066">
      <system-out>differential.shifting: supported
    not proved: learners.py:164: the as_integer_ratio of a number cannot be followed
    repeat: dispersion verify differential.shifting --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="differential.learners.draws" classname="differential" time="0.553">
      <system-out>differential.learners.draws: supported
    repeat: dispersion verify differential.learners.draws --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="differential.lemma1.left" classname="differential" time="0.426">
      <system-out>differential.lemma1.left: supported
    not proved: the strategy `&lt;lambda&gt;` cannot be followed without rounding
    repeat: dispersion verify differential.lemma1.left --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="differential.lemma1.right" classname="differential" time="0.952">
      <system-out>differential.lemma1.right: supported
    not proved: the strategy `&lt;lambda&gt;` cannot be followed without rounding
    gap = 1
    threshold = 1/2^1000
    rise: 6·(2/3)^(1/2^1000) - 3 ≈ 2.9999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999997729564996181054058 ≤ 3 holds
    repeat: dispersion verify differential.lemma1.right --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="differential.lemma1.stop-rule" classname="differential" time="0.696">
      <system-out>differential.lemma1.stop-rule: supported
    not proved: the strategy `&lt;lambda&gt;` cannot be followed without rounding
    gap = 1/2^37
    threshold = 1/2^1000
    rise: 3·(2/3)^(1/2^1000)/2^36 - 3/2^37 ≈ 2.1827872842550277709960937499999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999999998348041114645496461e-11 ≤ 3/2^37 ≈ 2.1827872842550277709960937500000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000e-11 holds
    repeat: dispersion verify differential.lemma1.stop-rule --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="differential.critical.formula" classname="differential" time="0.737">
      <system-out>differential.critical.formula: supported
    not proved: the strategy `knapsacks` cannot be followed
    repeat: dispersion verify differential.critical.formula --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="differential.traced" classname="differential" time="2.088">
      <system-out>differential.traced: supported
    not proved: the strategy `knapsacks` cannot be followed
    repeat: dispersion verify differential.traced --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="differential.traced-families" classname="differential" time="3.102">
      <system-out>differential.traced-families: supported
    not proved: traced_families.py:122: a conversion to text cannot be followed
    repeat: dispersion verify differential.traced-families --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="differential.traced-cells" classname="differential" time="0.895">
      <system-out>differential.traced-cells: supported
    not proved: traced_families.py:122: a conversion to text cannot be followed
    repeat: dispersion verify differential.traced-cells --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="ranges.regret" classname="ranges" time="2.542">
      <system-out>ranges.regret: supported
    not proved: the strategy `short_scenarios` cannot be followed
    scenario = Scenario(utilities=[{1 on [0, 3/7); 0 on [3/7, 1]}, {0 on [0, 3/7); 1 on [3/7, 6/7); 0 on [6/7, 1]}, {0 on [0, 1/7); 1 on [1/7, 2/7); 0 on [2/7, 1]}, {0 on [0, 1/7); 1 on [1/7, 2/7); 0 on [2/7, 1]}, {0 on [0, 1/7); 1 on [1/7, 2/7); 0 on [2/7, 1]}, {0 on [0, 1/7); 1 on [1/7, 2/7); 0 on [2/7, 1]}, {0 on [0, 1/7); 1 on [1/7, 2/7); 0 on [2/7, 1]}, {0 on [0, 1/7); 1 on [1/7, 2/7); 0 on [2/7, 1]}, {0 on [0, 1/7); 1 on [1/7, 2/7); 0 on [2/7, 1]}, {0 on [0, 1/7); 1 on [1/7, 2/7); 0 on [2/7, 1]}, {0 on [0, 1/7); 1 on [1/7, 2/7); 0 on [2/7, 1]}, {0 on [0, 1/7); 1 on [1/7, 2/7); 0 on [2/7, 1]}, … (100 in all)], rate=9/128, comparator=3/14, radius=1023/14336)
    sizes = [1, 1]
    offsets = [43750001/62500, -775]
    V = 100
    A = ln(7168/1023) ≈ 1.946887189
    regret − S: ≈28.03236771 ≤ 225/256 + (128/9)·ln(7168/1023) ≈ 28.56796849 holds
    repeat: dispersion verify ranges.regret --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="ranges.default" classname="ranges" time="0.391">
      <system-out>ranges.default: supported
    not proved: the strategy `short_scenarios` cannot be followed
    scenario = Scenario(utilities=[{1 on [0, 1/3); 0 on [1/3, 1]}, {1 on [0, 1/3); 0 on [1/3, 1]}], rate=173907/65536, comparator=1/6, radius=341/2048)
    sizes = [1, 1/100, 1/100, 1]
    offsets = [-44167/50]
    expected regret: ≈0.6682622002 ≤ ≈0.7609282326 holds
    repeat: dispersion verify ranges.default --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="ranges.online" classname="ranges" time="1.021">
      <system-out>ranges.online: supported
    not proved: the strategy `_short_drifts` cannot be followed
    drift = [Stretch(utilities=[{1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}], comparator=1/4, radius=1023/4096), Stretch(utilities=[{0 on [0, 1/2); 1 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}], comparator=3/4, radius=1023/4096), Stretch(utilities=[{1 on [0, 1/2); 0 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {0 on [0, 1/2); 1 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {1 on [0, 1/2); 0 on [1/2, 1]}, {1 on …
    sizes = [1, 7, 1, 1/3]
    offsets = [460049947/500000]
    full: 297942867301537/21474836480000 ≈ 13.87404591 ≤ ≈29.96594755 holds
    repeat: dispersion verify ranges.online --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="semibandit.exponential" classname="semibandit" time="0.220">
      <system-out>semibandit.exponential: proved
    x = 69860697/1000000000
    e^(-69860697/1000000000) ≈ 0.9325237142 ≤ 1865159122985325809/2000000000000000000 ≈ 0.9325795615 holds
    repeat: dispersion verify semibandit.exponential --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="semibandit.rate" classname="semibandit" time="0.469">
      <system-out>semibandit.rate: proved
    T = 120
    S = 261022998340819/20
    rate = 1/8
    A = 4054431/1000000
    M = 263/60
    against another rate: √(1066315353/250000) + 261022998340819/20 ≈ 13051149917106.25896884808395135529940891 ≤ 407848434909570639/31250 ≈ 13051149917106.26044800000000000000000000 holds
    repeat: dispersion verify semibandit.rate --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="bandit.rate" classname="bandit" time="0.260">
      <system-out>bandit.rate: proved
    T = 2741
    S = 14147981514159892
    rate = 2/5
    N = 11
    against another rate: 14147981514159892 + √(60302·ln 11) ≈ 14147981514160272.26028025588912478913664 ≤ 70739907570829611/5 + (5/2)·ln 11 ≈ 14147981514165928.19473818199592636015486 holds
    repeat: dispersion verify bandit.rate --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="shifting.rate" classname="shifting" time="0.221">
      <system-out>shifting.rate: proved
    T = 1651
    S = 42758201211/4
    rate = 15347/512
    B = 186668924783/1000000
    against another rate: √(308190394816733/2000000) + 42758201211/4 ≈ 10689562716.25866630246889279887471618772 ≤ 10499374016479318961219/982208000000 ≈ 10689562716.32823084440261125952954974914 holds
    repeat: dispersion verify shifting.rate --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="shifting.share" classname="shifting" time="0.428">
      <system-out>shifting.share: proved
    switches = 1
    stays = 1
    A = 0
    share = 1/2
    B: 2·ln 2 ≈ 1.386294361 ≤ 2·ln 2 ≈ 1.386294361 holds
    repeat: dispersion verify shifting.share --profile ci --seed 0</system-out>
    </testcase>
    <testcase name="theorem1.lipschitz.radius" classname="theorem1" time="0.407">
      <system-out>theorem1.lipschitz.radius: proved
    T = 1
    jumping = 0
    L = 1
    radius = 1/2
    D = 1
    d = 1
    radius: 1/2 ≤ 1/2 holds
    repeat: dispersion verify theorem1.lipschitz.radius --profile ci --seed 0</system-out>
    </testcase>
  </testsuite>
</testsuites>

<!-- written by dispersion, digest 52aa2e885d582519 -->
