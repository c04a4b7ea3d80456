// Short abstracts in thirteen languages. They are model-written and model-labelled, and nothing learned from them.

const paper = (language, field, title, abstract) => ({ language, field, title, abstract });

export const OTHER_LANGUAGES = [
  paper(
    'es',
    'computer-science',
    'Planificación de tareas en sistemas distribuidos',
    'Presentamos un algoritmo para repartir tareas entre los servidores de una nube. El planificador predice el uso de memoria y de procesador de cada programa, y reduce la latencia de las consultas a la base de datos. Publicamos el código y lo comparamos con dos sistemas operativos.',
  ),
  paper(
    'es',
    'medicine',
    'Tratamiento de la hipertensión en pacientes diabéticos',
    'Realizamos un ensayo clínico con trescientos pacientes de cuatro hospitales. El grupo que recibió el fármaco tuvo menor presión arterial y menos infartos que el grupo placebo. No se observaron efectos adversos graves durante el seguimiento.',
  ),
  paper(
    'es',
    'law',
    'La prueba ilícita en el proceso penal',
    'Este artículo examina la jurisprudencia del Tribunal Constitucional sobre las pruebas obtenidas con vulneración de derechos fundamentales. Se analizan las excepciones que admiten los jueces y se propone una reforma de la ley de enjuiciamiento.',
  ),
  paper(
    'pt',
    'computer-science',
    'Detecção de defeitos em código-fonte',
    'Propomos uma ferramenta que analisa o código de programas em Java e encontra erros antes dos testes. A ferramenta foi aplicada a cem projetos de software livre, e os desenvolvedores confirmaram a maioria dos defeitos. O algoritmo funciona com qualquer compilador.',
  ),
  paper(
    'pt',
    'agriculture-and-food',
    'Adubação e produtividade do milho no cerrado',
    'Avaliamos cinco doses de fertilizante nitrogenado em lavouras de milho durante três safras. A irrigação e a rotação com soja aumentaram a produção de grãos e melhoraram a qualidade do solo. Recomenda-se aos agricultores o plantio direto.',
  ),
  paper(
    'pt',
    'education',
    'A formação de professores do ensino fundamental',
    'Entrevistamos professores de vinte escolas públicas sobre o currículo e a avaliação dos alunos. Os resultados mostram que a formação continuada melhora as práticas pedagógicas em sala de aula e a aprendizagem dos estudantes.',
  ),
  paper(
    'fr',
    'computer-science',
    'Un protocole de chiffrement pour les réseaux de capteurs',
    "Nous proposons un protocole d'authentification pour les réseaux informatiques sans fil. Son algorithme résiste aux attaques connues et demande peu de mémoire. Nous prouvons sa sécurité et mesurons les performances de notre logiciel sur des serveurs réels.",
  ),
  paper(
    'fr',
    'history',
    'Les paysans et la monarchie au dix-huitième siècle',
    'À partir des archives de trois provinces, cet article retrace les révoltes contre les impôts du roi avant la Révolution. Il montre comment la noblesse et le clergé ont perdu leur autorité, et revient sur un débat ancien entre les historiens.',
  ),
  paper(
    'fr',
    'mathematics',
    'Sur les groupes finis et leurs représentations',
    "Nous démontrons un théorème sur les sous-groupes d'un groupe fini simple. La preuve utilise la cohomologie et un lemme sur les polynômes à coefficients entiers. Nous en déduisons une conjecture de géométrie algébrique en dimension trois.",
  ),
  paper(
    'it',
    'computer-science',
    'Ottimizzazione delle interrogazioni nelle basi di dati',
    'Descriviamo un nuovo indice per i database relazionali e un algoritmo che sceglie il piano di esecuzione delle query. Il software usa meno memoria dei sistemi esistenti ed è più veloce sui server con molti processori.',
  ),
  paper(
    'it',
    'philosophy',
    'Libertà e ragione nella morale di Kant',
    "Il saggio discute il rapporto tra la volontà e il dovere nella filosofia critica. Si sostiene che l'argomento della seconda Critica non dipende dalla metafisica, e si risponde alle obiezioni di Hegel sull'etica formale.",
  ),
  paper(
    'nl',
    'computer-science',
    'Het automatisch testen van software',
    'Wij beschrijven een programma dat zelf testen schrijft voor de broncode van webapplicaties. Het algoritme vindt meer fouten dan de programmeurs en draait op een gewone computer. De software is vrij beschikbaar voor ontwikkelaars.',
  ),
  paper(
    'nl',
    'economics',
    'Rente, inflatie en werkloosheid in de eurozone',
    'Wij schatten het effect van het monetaire beleid van de centrale bank op prijzen en lonen. Een hogere rente verlaagt de inflatie na een jaar, maar remt ook de investeringen en de economische groei.',
  ),
  paper(
    'pl',
    'computer-science',
    'Szybkie wyszukiwanie w dużych bazach danych',
    'Przedstawiamy algorytm indeksowania dokumentów, który działa równolegle na wielu serwerach. Nasz program zużywa mniej pamięci niż znane wyszukiwarki i szybciej odpowiada na zapytania użytkowników. Kod źródłowy oprogramowania jest dostępny.',
  ),
  paper(
    'pl',
    'psychology',
    'Lęk i samoocena u młodzieży',
    'W badaniu wzięło udział czterystu uczestników, którzy wypełnili kwestionariusze osobowości. Niska samoocena wiązała się z silniejszym lękiem i stresem, a regulacja emocji pośredniczyła w tym związku.',
  ),
  paper(
    'tr',
    'computer-science',
    'Bilgisayar ağlarında saldırı tespiti',
    'Bu çalışmada ağ trafiğindeki saldırıları bulan bir makine öğrenmesi algoritması önerilmiştir. Geliştirilen yazılım sunucularda gerçek zamanlı çalışmakta ve açık veri kümelerinde mevcut yöntemlerden daha yüksek doğruluk sağlamaktadır.',
  ),
  paper(
    'tr',
    'earth-science',
    'Kuzey Anadolu fayında depremler',
    'Bu çalışmada fay boyunca kaydedilen depremler ve kayaçların jeolojik yapısı incelenmiştir. Sismik dalgaların hızı, yer kabuğunun doğuda daha kalın olduğunu ve tektonik gerilmenin batıya doğru arttığını göstermektedir.',
  ),
  paper(
    'ru',
    'computer-science',
    'Оптимизация программ в компиляторе',
    'Предложен алгоритм распределения регистров для компилятора языка программирования. Он ускоряет выполнение программ на многоядерных процессорах и требует меньше памяти. Приведены результаты тестирования на открытом программном обеспечении.',
  ),
  paper(
    'ru',
    'physics',
    'Рассеяние электронов в магнитном поле',
    'Измерен энергетический спектр электронов при низких температурах в сильном магнитном поле. Наблюдаемые квантовые осцилляции согласуются с теорией, учитывающей спин частиц и их взаимодействие с фотонами.',
  ),
  paper(
    'ru',
    'political-science',
    'Партии и выборы в парламент',
    'В статье рассматривается, как избирательная система влияет на политические партии и оппозицию. По данным голосования в двадцати странах показано, что коалиционные правительства устойчивее там, где демократия старше.',
  ),
  paper(
    'ja',
    'computer-science',
    '分散データベースの高速化',
    '本論文では、複数のサーバで動作するデータベースのための新しいアルゴリズムを提案する。提案手法をソフトウェアとして実装し、ネットワークの通信量とメモリの使用量を削減できることを実験で示した。',
  ),
  paper(
    'ja',
    'medicine',
    '胃がん手術後の合併症',
    '当院で胃がんの手術を受けた患者二百例を対象に、合併症と生存率を調べた。高齢の患者では肺炎が多く、入院期間が長かった。早期の診断と治療が予後を改善すると考えられる。',
  ),
  paper(
    'ja',
    'linguistics',
    '日本語の方言における助詞',
    '本稿では、九州の方言における助詞と動詞の活用を記述する。話者への調査から、文法の変化が発音と語彙の変化より遅いことを示し、言語の意味論の立場から説明する。',
  ),
  paper(
    'ko',
    'computer-science',
    '모바일 운영체제의 악성코드 탐지',
    '본 논문에서는 스마트폰 애플리케이션의 코드를 분석하여 악성코드를 탐지하는 알고리즘을 제안한다. 제안한 소프트웨어는 서버 없이 동작하며, 기존의 보안 시스템보다 적은 메모리로 높은 정확도를 보였다.',
  ),
  paper(
    'ko',
    'business',
    '브랜드 이미지가 고객 충성도에 미치는 영향',
    '본 연구는 기업의 마케팅 전략과 브랜드 이미지가 소비자의 구매 의도에 미치는 영향을 분석하였다. 고객 만족이 충성도와 매출을 높이는 것으로 나타났으며, 경영자를 위한 시사점을 제시한다.',
  ),
  paper(
    'ko',
    'chemistry',
    '새로운 촉매를 이용한 유기 화합물의 합성',
    '팔라듐 촉매를 이용하여 여러 가지 유기 화합물을 높은 수율로 합성하였다. 용매와 온도가 화학 반응에 미치는 영향을 조사하고, 생성된 분자의 구조를 분광법으로 확인하였다.',
  ),
  paper(
    'ar',
    'computer-science',
    'خوارزمية لحماية شبكات الحاسوب',
    'نقترح في هذا البحث خوارزمية جديدة لتشفير البيانات في شبكات الكمبيوتر. تم تنفيذ البرنامج على عدة خوادم، وأظهرت التجارب أنه أسرع من البرمجيات الحالية ويحتاج إلى ذاكرة أقل.',
  ),
  paper(
    'ar',
    'arts-and-literature',
    'صورة المدينة في الرواية والشعر',
    'تتناول هذه الدراسة صورة المدينة في الأدب الحديث من خلال ثلاث روايات وعدد من القصائد. وتبين كيف يستخدم الكاتب السرد والرمز للتعبير عن الغربة، وتقارن بين الشعر والمسرح.',
  ),
  paper(
    'ar',
    'medicine',
    'فقر الدم عند النساء الحوامل',
    'شملت الدراسة خمسمائة مريضة في مستشفى الولادة. وجدنا أن العلاج بالحديد يقلل من فقر الدم ومن مضاعفات الحمل، ونوصي الأطباء بالتشخيص المبكر لهذا المرض.',
  ),
  paper(
    'hi',
    'computer-science',
    'कंप्यूटर नेटवर्क में डेटा की सुरक्षा',
    'इस लेख में हम कंप्यूटर नेटवर्क पर डेटा भेजने के लिए एक नया एल्गोरिदम प्रस्तुत करते हैं। हमारा सॉफ्टवेयर सर्वर की मेमोरी का कम उपयोग करता है और पुराने प्रोग्राम से तेज है।',
  ),
  paper(
    'hi',
    'agriculture-and-food',
    'गेहूं की फसल पर सिंचाई का प्रभाव',
    'इस अध्ययन में किसानों के खेतों में गेहूं और धान की फसल पर सिंचाई और खाद के प्रभाव को मापा गया। अच्छे बीज और उपजाऊ मिट्टी से कृषि की उपज बढ़ी।',
  ),
  paper(
    'de',
    'computer-science',
    'Nebenläufige Programme automatisch prüfen',
    'Wir stellen ein Werkzeug vor, das Fehler im Quelltext nebenläufiger Programme findet. Der Algorithmus wird in den Compiler eingebaut und auf die Software eines Betriebssystems angewendet.',
  ),
  paper(
    'de',
    'biology',
    'Die Evolution der Blütenfarbe bei Alpenpflanzen',
    'Wir haben die Gene von zwanzig Arten sequenziert und ihre Bestäubung durch Insekten beobachtet. Die Ergebnisse zeigen, dass sich die Farbe der Blüten in den Populationen mehrmals unabhängig entwickelt hat.',
  ),
];

/** In languages that the table's teacher did not learn. */
export const UNTAUGHT_LANGUAGES = {
  Swahili:
    'Utafiti huu unachunguza athari za mabadiliko ya tabianchi kwa kilimo cha mahindi. Tulikusanya takwimu kutoka kwa wakulima na kuchambua mavuno kwa miaka kumi. Matokeo yanaonyesha kwamba ukame umepunguza mavuno katika mikoa mingi.',
  Welsh:
    'Mae’r astudiaeth hon yn archwilio effeithiau newid hinsawdd ar amaethyddiaeth dros gyfnod o ddeng mlynedd gan ddefnyddio dulliau ystadegol. Mae’r canlyniadau yn dangos bod y tywydd yn effeithio ar y cnydau.',
  Tagalog:
    'Sinusuri ng pag-aaral na ito ang epekto ng pagbabago ng klima sa ani ng palay. Nangalap kami ng datos mula sa mga magsasaka sa loob ng sampung taon at natuklasan na bumaba ang ani.',
  Basque:
    'Ikerketa honek klima aldaketak nekazaritzan duen eragina aztertzen du. Hamar urtetan zehar datuak bildu ditugu, eta emaitzek erakusten dute lehorteak uzta murriztu duela.',
  Icelandic:
    'Í þessari rannsókn eru könnuð áhrif loftslagsbreytinga á landbúnað. Gögnum var safnað í tíu ár og niðurstöðurnar sýna að uppskera hefur minnkað vegna þurrka.',
  Tamil: 'இந்த ஆய்வு காலநிலை மாற்றம் நெல் விளைச்சலில் ஏற்படுத்தும் தாக்கத்தை ஆராய்கிறது. பத்து ஆண்டுகளாக விவசாயிகளிடம் தரவுகள் சேகரிக்கப்பட்டன.',
  Somali:
    'Daraasaddan waxay baaraysaa saamaynta isbeddelka cimiladu ku leeyahay beeraha. Waxaan xog ka soo ururinnay beeralayda muddo toban sano ah, natiijaduna waxay muujinaysaa in abaartu yaraysay dalagga.',
  Kazakh:
    'Бұл зерттеуде климаттың өзгеруінің бидай өніміне әсері қарастырылады. Он жыл бойы жиналған мәліметтер құрғақшылықтың өнімді азайтқанын көрсетті.',
  Esperanto:
    'Ĉi tiu studo esploras la efikojn de klimata ŝanĝo sur la agrikulturo. Ni kolektis datumojn de kamparanoj dum dek jaroj, kaj la rezultoj montras ke sekeco malpliigis la rikolton.',
  Latin:
    'Lorem ipsum dolor sit amet, consectetur adipiscing elit, sed do eiusmod tempor incididunt ut labore et dolore magna aliqua. Ut enim ad minim veniam, quis nostrud exercitation ullamco laboris nisi ut aliquip ex ea commodo consequat.',
};
