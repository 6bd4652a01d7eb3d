; The ground and what stands on it.
;   1-4 grass   5-7 soil   ~ water   a-c ripples   z shadow
;   E F G  the bands of a shore, from the grass inwards     P Q C  a flower's petals, their bases and its centre

GroundInks
	dc.b	"1",OPAQUE+GRASS,"2",OPAQUE+GRASS+1,"3",OPAQUE+GRASS+2,"4",OPAQUE+GRASS+3,"z",OPAQUE+SHADE
	dc.b	"5",OPAQUE+SOIL,"6",OPAQUE+SOIL+1,"7",OPAQUE+SOIL+2,"u",OPAQUE+UMBER,"n",OPAQUE+SAND
	dc.b	"~",OPAQUE+WATER,"a",OPAQUE+RIPPLE,"b",OPAQUE+RIPPLE+1,"c",OPAQUE+RIPPLE+2,"k",OPAQUE+BLACK
	dc.b	"m",OPAQUE+STONE,"l",OPAQUE+STONE+1,"w",OPAQUE+WHITE,"i",OPAQUE+CREAM,"y",OPAQUE+YELLOW
	dc.b	"g",OPAQUE+GOLD,"e",OPAQUE+WOOD,"p",OPAQUE+PINK,"r",OPAQUE+RED,"d",OPAQUE+MAROON,0
VergeInks
	dc.b	"E",OPAQUE+GRASS,"F",OPAQUE+SOIL,"G",0,0
BankInks
	dc.b	"E",OPAQUE+SAND,"F",OPAQUE+SOIL+2,"G",OPAQUE+AZURE,0
DaisyInks
	dc.b	"P",OPAQUE+WHITE,"Q",OPAQUE+STONE+1,"C",OPAQUE+GOLD,0
ButtercupInks
	dc.b	"P",OPAQUE+YELLOW,"Q",OPAQUE+GOLD,"C",OPAQUE+WOOD,0
PansyInks
	dc.b	"P",OPAQUE+PINK,"Q",OPAQUE+CREAM,"C",OPAQUE+YELLOW,0

GrassArt
	dc.b	"2232233332322223"
	dc.b	"3332333332433232"
	dc.b	"3333333333242332"
	dc.b	"2343333232123333"
	dc.b	"3224332323233333"
	dc.b	"2213333322323332"
	dc.b	"2233223322223223"
	dc.b	"2323333323232333"
	dc.b	"2222232233333333"
	dc.b	"3223334333333323"
	dc.b	"3233322433223333"
	dc.b	"2232321333323433"
	dc.b	"3322333323332412"
	dc.b	"3433233223333132"
	dc.b	"3413332322333332"
	dc.b	"3133322333333333"

PathArt
	dc.b	"6766666666666666"
	dc.b	"7666666766665576"
	dc.b	"6676666767666666"
	dc.b	"6766766666776666"
	dc.b	"656n766766677766"
	dc.b	"6665566667666676"
	dc.b	"6665666766666766"
	dc.b	"6666666666666666"
	dc.b	"6656576666666666"
	dc.b	"7677666666766765"
	dc.b	"66666766666n7666"
	dc.b	"7666666666655676"
	dc.b	"6566656566666666"
	dc.b	"6567666666665676"
	dc.b	"6666666656676667"
	dc.b	"6667666666766667"

WaterArt
	dc.b	"~~~~~~~~~~~~~~~~"
	dc.b	"~~~bb~~~~~~~~~~~"
	dc.b	"~aa~~cc~~~~~~~~~"
	dc.b	"~~~~~~~~~~~~~~~~"
	dc.b	"~~~~~~~~~~~~~~~~"
	dc.b	"~~~~~~~~~~~cc~~~"
	dc.b	"~~~~~~~~~bb~~aa~"
	dc.b	"~~~~~~~~~~~~~~~~"
	dc.b	"~~~~~~~~~~~~~~~~"
	dc.b	"~~~~~aa~~~~~~~~~"
	dc.b	"~~~cc~~bb~~~~~~~"
	dc.b	"~~~~~~~~~~~~~~~~"
	dc.b	"~~~~~~~~~~~~~~~~"
	dc.b	"~~~~~~~~~~~~bb~~"
	dc.b	"~~~~~~~~~~aa~~cc"
	dc.b	"~~~~~~~~~~~~~~~~"

EdgeArt
	dc.b	"3333232323322323"
	dc.b	"EE23E333EE3332EE"
	dc.b	"FFEEFE2EFFEE2EFF"
	dc.b	"GGFFGFEFGGFFEFGG"
	dc.b	"..GG.GFG..GGFG.."
	dc.b	"......G.....G..."
	dc.b	"................"
	dc.b	"................"
	dc.b	"................"
	dc.b	"................"
	dc.b	"................"
	dc.b	"................"
	dc.b	"................"
	dc.b	"................"
	dc.b	"................"
	dc.b	"................"

CornerArt
	dc.b	".......222323333"
	dc.b	".......EEE332223"
	dc.b	".......FFFEE3333"
	dc.b	".......GGGFFE333"
	dc.b	"..........GFFE33"
	dc.b	"...........GFE32"
	dc.b	"............GFE2"
	dc.b	"............GFE2"
	dc.b	"............GFE2"
	dc.b	"................"
	dc.b	"................"
	dc.b	"................"
	dc.b	"................"
	dc.b	"................"
	dc.b	"................"
	dc.b	"................"

FlowerArt
	dc.b	"................"
	dc.b	"................"
	dc.b	"......PP........"
	dc.b	"..PP.PPPP.PP...."
	dc.b	"..PPPQPPQPPP...."
	dc.b	"...PPPQQPPP....."
	dc.b	".PPPQQCCQQPPP..."
	dc.b	"PPPPQCCCCQPPPP.."
	dc.b	".PPPQQCCQQPPPz.."
	dc.b	"..zPPPQQPPPzz..."
	dc.b	"..PPPQPPQPPP...."
	dc.b	"..PPzPPPPzPPz44."
	dc.b	"...zz.PPzz.z441."
	dc.b	".......zz.4441.."
	dc.b	".........1.11..."
	dc.b	"................"

RockArt
	dc.b	"................"
	dc.b	"................"
	dc.b	".....mmmmm......"
	dc.b	"...mmllllmmm...."
	dc.b	"..mlllwlllmmm..."
	dc.b	"..mllwwllllmmk.."
	dc.b	".mlllllllmlmmk.."
	dc.b	".mllllllmllmmmk."
	dc.b	".mlllmlllmmmmmk."
	dc.b	".mmlllmmmmmmmmkz"
	dc.b	".mmmlmmmmmmmmkkz"
	dc.b	"..kmmmmmmmmmkkzz"
	dc.b	"..zkkmmmmmkkkzz."
	dc.b	"...zzkkkkkkzzz.."
	dc.b	".....zzzzzzz...."
	dc.b	"................"

MushroomArt
	dc.b	"................"
	dc.b	".....gggggg....."
	dc.b	"...ggywwggggg..."
	dc.b	"..gyygwwggggeg.."
	dc.b	".gyggggggwwggeg."
	dc.b	".ggwwggggwwggee."
	dc.b	"gggwwggggggggeee"
	dc.b	"ggggggggwgggweee"
	dc.b	"eggggggggggeeeee"
	dc.b	".eeeeeeeeeeeeee."
	dc.b	"..zzznnnnnnzzzz."
	dc.b	"....ziiinnzzzz.."
	dc.b	".....iiinnzz...."
	dc.b	".....iiinnzzz..."
	dc.b	"....1iinnn1zz..."
	dc.b	".....1z1z1z....."

BerryArt
	dc.b	".......4z......."
	dc.b	"...44..4z.44...."
	dc.b	"..z4444444441z.."
	dc.b	"...z144141441..."
	dc.b	"..rrr14r41r1dd.."
	dc.b	".rprrr1rr1rrrdd."
	dc.b	".rppryrrrrryrdd."
	dc.b	".rprrrrryrrrrddz"
	dc.b	".rryrrrrrrrrddzz"
	dc.b	"..rrrryrrrryddzz"
	dc.b	"..rrrrrrrrrddzz."
	dc.b	"...rryrrryrddzz."
	dc.b	"....rrrrrdddzz.."
	dc.b	".....rrydddzz..."
	dc.b	"......ddddzz...."
	dc.b	".......zzzz....."

BurrowArt
	dc.b	"6766666666666666"
	dc.b	"7666666766665576"
	dc.b	"667677777n7n6666"
	dc.b	"676n77uuuu7n7666"
	dc.b	"6577uuukkuuu5566"
	dc.b	"67nuukkkkkkuu556"
	dc.b	"677ukkkkkkkku556"
	dc.b	"6nnukkkkkkkku576"
	dc.b	"6775kkkkkkkk5576"
	dc.b	"7775kkkkkkkk5555"
	dc.b	"6n755kkkkkk55556"
	dc.b	"7677555kk5557576"
	dc.b	"6565575555775666"
	dc.b	"6567555577555676"
	dc.b	"6666666656676667"
	dc.b	"6667666666766667"

BushArt
	dc.b	"................"
	dc.b	"...4422z..42...."
	dc.b	"..4422214422zz.."
	dc.b	"..42221142221z.."
	dc.b	"..222114222111z."
	dc.b	"..2211422z1111z."
	dc.b	"..44242221z11zzz"
	dc.b	".442222211z42zzz"
	dc.b	".422222111z22zzz"
	dc.b	".22214z11z2211zz"
	dc.b	".221442zz1z111zz"
	dc.b	".z11422111z111zz"
	dc.b	"..zz221111z11zzz"
	dc.b	"...zzz111zzzzzz."
	dc.b	"...zzzzzzzzzzz.."
	dc.b	".....zzzzzzzz..."

	even
